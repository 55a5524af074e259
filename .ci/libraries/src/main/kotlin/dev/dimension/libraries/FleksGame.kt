package dev.dimension.libraries

import com.github.quillraven.fleks.Component
import com.github.quillraven.fleks.ComponentType
import com.github.quillraven.fleks.Entity
import com.github.quillraven.fleks.EntityTag
import com.github.quillraven.fleks.IteratingSystem
import com.github.quillraven.fleks.World
import com.github.quillraven.fleks.World.Companion.family
import com.github.quillraven.fleks.configureWorld
import dev.dimension.ecs.Quantized
import dev.dimension.ecs.ReplicationSchema
import dev.dimension.ecs.StepAware
import dev.dimension.ecs.Sync
import dev.dimension.ecs.WorldStep
import dev.dimension.endpoint.Peer
import dev.dimension.fleks.FleksWorld
import dev.dimension.fleks.ReplicatedComponent

class FleksGame : Game<Entity> {
    data class Position(
        @Quantized(step = 0.01) override var x: Float,
    ) : Component<Position>,
        Dot {
        override fun type() = Position

        companion object : ComponentType<Position>()
    }

    data class Keys(
        val fire: Boolean,
    ) : Component<Keys> {
        override fun type() = Keys

        companion object : ComponentType<Keys>()
    }

    class Shot(
        var ticks: Int,
    ) : Component<Shot> {
        override fun type() = Shot

        companion object : ComponentType<Shot>()
    }

    data object Armed : EntityTag()

    class Rules :
        IteratingSystem(family { all(Keys) }),
        StepAware<Entity> {
        private lateinit var step: WorldStep<Entity>

        override fun setStep(step: WorldStep<Entity>) {
            this.step = step
        }

        override fun onTickEntity(entity: Entity) {
            if (entity has Armed) {
                entity[Position].x += SPEED * deltaTime
                if (entity[Keys].fire) step.spawn(entity, Shot(SHOT_TICKS))
            } else if (--entity[Shot].ticks == 0) {
                step.despawn(entity)
            }
        }
    }

    private val world =
        synchronized(World) {
            configureWorld {
                families { onRemove(family { all(Shot) }) { endedShots++ } }
                systems { add(Rules()) }
            }
        }

    override val adapter = FleksWorld(world)
    override val schema: ReplicationSchema =
        ReplicationSchema()
            .replicate(Position::class.java, Sync.PREDICTED)
            .replicate(Shot::class.java, Sync.PREDICTED)
            .replicate(Armed::class.java)
            .input(Keys::class.java)
    override val dot = Position::class.java
    override val rules = adapter.predicted(world.system<Rules>())
    override var endedShots = 0

    override fun spawn(owner: Peer) {
        world.entity {
            it += ReplicatedComponent.ownedBy(owner)
            it += Position(0f)
            it += Armed
        }
    }

    override fun keys(fire: Boolean) = Keys(fire)

    override fun update(poll: () -> Unit) {
        poll()
        world.update(0f)
    }
}
