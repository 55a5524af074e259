package dev.dimension.fleks

import com.github.quillraven.fleks.Component
import com.github.quillraven.fleks.ComponentType
import com.github.quillraven.fleks.Entity
import com.github.quillraven.fleks.EntityTag
import com.github.quillraven.fleks.World.Companion.family
import com.github.quillraven.fleks.configureWorld
import dev.dimension.ecs.ReplicationSchema
import dev.dimension.ecs.WorldStep
import dev.dimension.endpoint.Room
import dev.dimension.endpoint.sim.Match
import dev.dimension.packets.PacketFactory
import org.assertj.core.api.Assertions.assertThat
import org.assertj.core.api.Assertions.assertThatThrownBy
import org.junit.jupiter.api.Test
import java.time.Duration

class FleksWorldTest {
    data object Burning : EntityTag()

    class Layered(
        private val layer: ComponentType<Layered>,
    ) : Component<Layered> {
        override fun type() = layer
    }

    @Test
    fun theMoverArrivesWithoutDominionsEngine() {
        assertThatThrownBy { Class.forName("dev.dominion.ecs.engine.IntEntity") }
            .isInstanceOf(ClassNotFoundException::class.java)
        main()
    }

    @Test
    fun aSystemOfAnotherWorldCannotBePredicted() {
        val adapter = FleksWorld(newWorld())
        val stranger = newWorld().system<MoveSystem>()

        assertThatThrownBy { adapter.predicted(stranger) }.hasMessageContaining("configuration")
    }

    @Test
    fun aPredictedSystemRunsWithTheStepAndNotWithTheFrame() {
        val world = newWorld()
        val adapter = FleksWorld(world)
        val system = adapter.predicted(world.system<MoveSystem>())
        val position = Position()
        adapter.create(listOf(position, Keys(1)))

        world.update(1f)
        world.systems.forEach { it.enabled = true }
        system.accept(WorldStep.offline(adapter, schema, 60, 0))
        assertThat(world.deltaTime).isEqualTo(1f)
        world.update(1f)

        assertThat(position.x).isEqualTo(2f)
    }

    @Test
    fun tagsAreReplicatedAndReachTheFamiliesHooks() {
        val tags = ReplicationSchema().replicate(Burning::class.java)
        val server = configureWorld {}
        val heard = mutableListOf<String>()
        val client =
            configureWorld {
                families {
                    onAdd(family { all(Burning) }) { heard += "lit" }
                    onRemove(family { all(Burning) }) { heard += "out" }
                }
            }
        val room =
            object : Room() {
                override fun onCreate() {
                    FleksWorld(server).attach(this, tags)
                }
            }
        val match =
            Match
                .of(PacketFactory())
                .room { room }
                .onClient { FleksWorld(client).attach(it, tags) }
                .start()
        val torch: Entity = server.entity { it += ReplicatedComponent() }

        with(server) { torch.configure { it += Burning } }
        match.runFor(Duration.ofSeconds(1))
        with(server) { torch.configure { it -= Burning } }
        match.runFor(Duration.ofSeconds(1))

        assertThat(heard).containsExactly("lit", "out")
        assertThat(client.numEntities).isEqualTo(1)
    }

    @Test
    fun aClassThatFleksCannotFindIsRefusedAtAttach() {
        val client =
            Match
                .of(PacketFactory())
                .clients(0)
                .start()
                .newClient()

        assertThatThrownBy { FleksWorld(newWorld()).attach(client, ReplicationSchema().replicate(Plain::class.java)) }
            .hasMessageContainingAll("Plain", "implement Fleks's Component")
        assertThatThrownBy { FleksWorld(newWorld()).checkComponent(Layered::class.java) }
            .hasMessageContaining("the same for every instance")
    }

    class Plain
}
