package dev.dimension.libraries

import com.artemis.BaseSystem
import com.artemis.Component
import com.artemis.ComponentMapper
import com.artemis.Entity
import com.artemis.EntitySubscription
import com.artemis.Manager
import com.artemis.PooledComponent
import com.artemis.World
import com.artemis.WorldConfigurationBuilder
import com.artemis.annotations.All
import com.artemis.annotations.Exclude
import com.artemis.annotations.Wire
import com.artemis.managers.TagManager
import com.artemis.systems.IteratingSystem
import dev.dimension.artemis.ArtemisWorld
import dev.dimension.artemis.ReplicatedComponent
import dev.dimension.ecs.Quantized
import dev.dimension.ecs.ReplicationSchema
import dev.dimension.ecs.StepAware
import dev.dimension.ecs.Sync
import dev.dimension.ecs.WorldStep
import dev.dimension.endpoint.Peer

class ArtemisGame : Game<Int> {
    data class Position(
        @Quantized(step = 0.01) override var x: Float = 0f,
    ) : Component(),
        Dot

    data class Keys(
        val fire: Boolean = false,
    ) : Component()

    class Shot : PooledComponent() {
        var ticks = 0

        override fun reset() {
            ticks = 0
        }
    }

    /** No class literal names it. */
    class Sprite : Component()

    @All(Position::class, Keys::class)
    @Exclude(Shot::class)
    class Rules :
        IteratingSystem(),
        StepAware<Int> {
        private lateinit var positions: ComponentMapper<Position>
        private lateinit var keys: ComponentMapper<Keys>
        private lateinit var shots: ComponentMapper<Shot>
        private lateinit var step: WorldStep<Int>

        @All(Shot::class, Keys::class)
        private lateinit var flying: EntitySubscription

        override fun setStep(step: WorldStep<Int>) {
            this.step = step
        }

        override fun begin() {
            val ids = flying.entities
            (0..<ids.size()).map(ids::get).filter { --shots[it].ticks == 0 }.forEach(step::despawn)
        }

        override fun process(dot: Int) {
            positions[dot].x += SPEED * world.delta
            if (keys[dot].fire) step.spawn(dot, Shot().apply { ticks = SHOT_TICKS })
        }
    }

    @All(Shot::class)
    class Sprites : IteratingSystem() {
        private lateinit var sprites: ComponentMapper<Sprite>
        private lateinit var tags: TagManager

        override fun inserted(shot: Int) {
            sprites.create(shot)
            tags.register("newest", shot)
        }

        override fun process(shot: Int) = check(sprites.has(shot))
    }

    class Deletions : Manager() {
        @Wire
        private lateinit var game: ArtemisGame

        override fun deleted(shot: Entity) {
            game.endedShots++
        }
    }

    class Network : BaseSystem() {
        lateinit var poll: () -> Unit

        override fun processSystem() = poll()
    }

    private val world =
        World(
            WorldConfigurationBuilder()
                .dependsOn(TagManager::class.java)
                .with(Network(), Rules(), Sprites(), Deletions())
                .build()
                .register(this),
        )

    override val adapter = ArtemisWorld(world)
    override val schema: ReplicationSchema =
        ReplicationSchema()
            .replicate(Position::class.java, Sync.PREDICTED)
            .replicate(Shot::class.java, Sync.PREDICTED)
            .input(Keys::class.java)
    override val dot = Position::class.java
    override val rules = adapter.predicted(world.getSystem(Rules::class.java))
    override var endedShots = 0

    override fun spawn(owner: Peer) {
        world.edit(world.create()).add(ReplicatedComponent.ownedBy(owner)).create(Position::class.java)
    }

    override fun keys(fire: Boolean) = Keys(fire)

    override fun update(poll: () -> Unit) {
        world.getSystem(Network::class.java).poll = poll
        world.process()
    }
}
