package dev.dimension.artemis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.artemis.Archetype;
import com.artemis.ArchetypeBuilder;
import com.artemis.Aspect;
import com.artemis.BaseSystem;
import com.artemis.Component;
import com.artemis.Entity;
import com.artemis.EntitySubscription;
import com.artemis.World;
import com.artemis.WorldConfiguration;
import com.artemis.systems.EntityProcessingSystem;
import com.artemis.utils.IntBag;
import dev.dimension.artemis.Components.Health;
import dev.dimension.ecs.ReplicationSchema;
import dev.dimension.ecs.WorldStep;
import dev.dimension.endpoint.Client;
import dev.dimension.endpoint.Room;
import dev.dimension.endpoint.sim.Match;
import dev.dimension.packets.PacketFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What a game does through Artemis's own API. */
class ArtemisWorldTest {
    public static final class Unmakable extends Component {
        public int size;

        public Unmakable(int size) {
            this.size = size;
        }
    }

    record NoComponent() {}

    private final ReplicationSchema schema = new ReplicationSchema().replicate(Health.class);
    private final World server = new World();
    private final ArtemisWorld adapter = new ArtemisWorld(server);
    private final List<String> heard = new ArrayList<>();

    @Test
    void theMoverArrivesWithoutDominionsEngine() throws Exception {
        assertThatThrownBy(() -> Class.forName("dev.dominion.ecs.engine.IntEntity"))
                .isInstanceOf(ClassNotFoundException.class);
        Mover.main(new String[0]);
    }

    @Test
    void anIdThatIsUsedAgainBetweenTwoTicksIsANewSpawn() {
        Archetype crate = new ArchetypeBuilder()
                .add(ReplicatedComponent.class)
                .add(Health.class)
                .build(server);
        int first = server.create(crate);
        server.getMapper(Health.class).get(first).value = 1;
        Match match = start();
        match.runFor(Duration.ofSeconds(1));

        server.delete(first);
        server.process();
        int second = server.create(crate);
        server.getMapper(Health.class).get(second).value = 2;
        match.runFor(Duration.ofSeconds(1));

        assertThat(second).isEqualTo(first);
        assertThat(heard).containsExactly("spawned 1", "despawned 1", "spawned 2");
    }

    @Test
    void aMarkerThatIsRemovedAndCreatedAtOnceIsANewSpawn() {
        int bullet = server.create();
        server.edit(bullet).add(new ReplicatedComponent()).create(Health.class).value = 1;
        Match match = start();
        match.runFor(Duration.ofSeconds(1));

        server.edit(bullet).remove(ReplicatedComponent.class).create(ReplicatedComponent.class);
        server.getMapper(Health.class).get(bullet).value = 2;
        match.runFor(Duration.ofSeconds(1));

        assertThat(heard).containsExactly("spawned 1", "despawned 1", "spawned 2");
    }

    @Test
    void listenersHearOfAnEntityOnceHoweverOftenItIsDisabled() {
        server.getAspectSubscriptionManager()
                .get(Aspect.all(Health.class))
                .addSubscriptionListener(new EntitySubscription.SubscriptionListener() {
                    @Override
                    public void inserted(IntBag entities) {
                        heard.add("inserted");
                    }

                    @Override
                    public void removed(IntBag entities) {
                        heard.add("removed " + server.getMapper(Health.class).has(entities.get(0)));
                    }
                });
        Integer entity = adapter.create(List.of(new Health()));

        adapter.setEnabled(entity, false);
        adapter.setEnabled(entity, true);
        adapter.setEnabled(entity, false);
        server.delete(entity);
        server.process();

        assertThat(heard).containsExactly("inserted", "removed true");
    }

    @Test
    void theNextEntityWithADisabledOnesIdIsEnabled() {
        var living = server.getAspectSubscriptionManager().get(Aspect.all(Health.class));
        int first = adapter.create(List.of(new Health()));
        adapter.setEnabled(first, false);
        server.delete(first);
        server.process();

        assertThat(adapter.create(List.of(new Health()))).isEqualTo(first);

        adapter.batch(() -> assertThat(living.getEntities().size()).isEqualTo(1));
    }

    @Test
    void aSystemThatKeepsItsOwnListOfEntitiesPassesOverADisabledOne() {
        class Burn extends EntityProcessingSystem {
            Burn() {
                super(Aspect.all(Health.class));
            }

            @Override
            protected void process(Entity entity) {
                entity.getComponent(Health.class).value++;
            }
        }
        var world = new ArtemisWorld(new World(new WorldConfiguration().setSystem(new Burn())));
        var burn = world.predicted(world.nativeWorld().getSystem(Burn.class));
        var step = WorldStep.offline(world, schema, 60, 0);
        Integer first = world.create(List.of(new Health()));
        burn.accept(step);

        world.setEnabled(first, false);
        burn.accept(step);
        assertThat(world.get(first, Health.class).value).isEqualTo(1);

        world.create(List.of(new Health()));
        burn.accept(step);
        world.setEnabled(first, true);
        burn.accept(step);
        assertThat(world.get(first, Health.class).value).isEqualTo(2);
    }

    @Test
    void enablingAllSystemsLeavesAPredictedOneWithItsSteps() {
        class Counter extends BaseSystem {
            @Override
            protected void processSystem() {
                heard.add("step");
            }
        }
        var world = new ArtemisWorld(new World(new WorldConfiguration().setSystem(new Counter())));
        var predicted = world.predicted(world.nativeWorld().getSystem(Counter.class));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> world.predicted(new Counter()))
                .withMessageContaining("configuration");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> world.predicted(null))
                .withMessageContaining("configuration");

        world.nativeWorld().getSystem(Counter.class).setEnabled(true);
        predicted.accept(WorldStep.offline(world, schema, 60, 0));
        world.nativeWorld().process();

        assertThat(heard).containsExactly("step");
    }

    @Test
    void aClassThatArtemisCannotHoldOrMakeIsRefusedAtAttach() {
        Client player = Match.of(new PacketFactory()).clients(0).start().newClient();

        assertThatThrownBy(() -> adapter.attach(player, new ReplicationSchema().input(NoComponent.class)))
                .hasMessageContainingAll("NoComponent", "extends com.artemis.Component");
        assertThatThrownBy(() -> adapter.attach(player, new ReplicationSchema().replicate(Unmakable.class)))
                .hasMessageContainingAll("Unmakable", "public constructor without arguments");
    }

    private Match start() {
        return Match.of(new PacketFactory())
                .room(() -> new Room() {
                    @Override
                    protected void onCreate() {
                        adapter.attach(this, schema);
                    }
                })
                .onClient(player -> {
                    var world = new ArtemisWorld(new World());
                    var replication = world.attach(player, schema);
                    replication.onSpawn(id -> heard.add("spawned " + world.get(id, Health.class).value));
                    replication.onDespawn(id -> heard.add("despawned " + world.get(id, Health.class).value));
                })
                .start();
    }
}
