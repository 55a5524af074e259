package dev.dimension.libraries

import com.badlogic.ashley.core.Component
import com.badlogic.ashley.core.Entity
import com.badlogic.ashley.core.EntityListener
import com.badlogic.ashley.core.EntitySystem
import com.badlogic.ashley.core.Family
import com.badlogic.ashley.core.PooledEngine
import com.badlogic.ashley.systems.IteratingSystem
import com.badlogic.gdx.math.Vector3
import com.badlogic.gdx.utils.Pool
import dev.dimension.ashley.AshleyWorld
import dev.dimension.ashley.ReplicatedComponent
import dev.dimension.ecs.Quantized
import dev.dimension.ecs.ReplicationSchema
import dev.dimension.ecs.StepAware
import dev.dimension.ecs.Sync
import dev.dimension.ecs.WorldStep
import dev.dimension.endpoint.Peer

class AshleyGame : Game<Entity> {
    class Position :
        Component,
        Dot {
        @Quantized(step = 0.01)
        val at = Vector3()

        override val x get() = at.x
    }

    data class Keys(
        val fire: Boolean,
    ) : Component

    class Shot :
        Component,
        Pool.Poolable {
        var ticks = SHOT_TICKS

        override fun reset() {
            ticks = SHOT_TICKS
        }
    }

    class Rules :
        IteratingSystem(Family.all(Keys::class.java).get()),
        StepAware<Entity> {
        private lateinit var step: WorldStep<Entity>

        override fun setStep(step: WorldStep<Entity>) {
            this.step = step
        }

        override fun processEntity(
            entity: Entity,
            deltaTime: Float,
        ) {
            val shot = entity.getComponent(Shot::class.java)
            if (shot == null) {
                entity.getComponent(Position::class.java).at.x += SPEED * deltaTime
                if (entity.getComponent(Keys::class.java).fire) step.spawn(entity, engine.createComponent(Shot::class.java))
            } else if (--shot.ticks == 0) {
                step.despawn(entity)
            }
        }
    }

    class Network : EntitySystem() {
        lateinit var poll: () -> Unit

        override fun update(deltaTime: Float) = poll()
    }

    private val engine = PooledEngine()

    override val adapter = AshleyWorld(engine)
    override val schema: ReplicationSchema =
        ReplicationSchema()
            .replicate(Position::class.java, Sync.PREDICTED)
            .replicate(Shot::class.java, Sync.PREDICTED)
            .input(Keys::class.java)
    override val dot = Position::class.java
    override val rules = adapter.predicted(Rules())
    override var endedShots = 0

    init {
        engine.addSystem(Network())
        engine.addEntityListener(
            Family.all(Shot::class.java).get(),
            object : EntityListener {
                override fun entityAdded(shot: Entity) = Unit

                override fun entityRemoved(shot: Entity) {
                    endedShots++
                }
            },
        )
    }

    override fun spawn(owner: Peer) = engine.addEntity(engine.createEntity().add(ReplicatedComponent.ownedBy(owner)).add(Position()))

    override fun keys(fire: Boolean) = Keys(fire)

    override fun update(poll: () -> Unit) {
        engine.getSystem(Network::class.java).poll = poll
        engine.update(0f)
    }
}
