package dev.dimension.endpoint;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;

import dev.dimension.core.ConnectionLimits;
import dev.dimension.core.Disconnect;
import dev.dimension.core.DisconnectReason;
import dev.dimension.endpoint.sim.Link;
import dev.dimension.endpoint.sim.Match;
import dev.dimension.endpoint.sim.SimulatedHost;
import dev.dimension.packets.DataObject;
import dev.dimension.packets.PacketFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class SessionPolicyTest {
    private static final Duration SECOND = Duration.ofSeconds(1);

    private final List<String> events = new ArrayList<>();
    private CompletableFuture<Void> loginService = completedFuture(null);
    private Match match;

    private final class Town extends Room {
        @Override
        protected void onCreate() {
            setReconnectGrace(Duration.ofMinutes(5));
        }

        @Override
        protected void onLeave(Peer peer, LeaveReason reason) {
            events.add("saved");
        }

        @Override
        protected byte[] onSave() {
            return new byte[0];
        }
    }

    private void start(SessionPolicy policy) {
        start(policy, ConnectionLimits.defaults());
    }

    private void start(SessionPolicy policy, ConnectionLimits limits) {
        match = Match.of(new PacketFactory())
                .onLink(Link.delay(10))
                .room("town", Town::new)
                .clients(0)
                .serverSettings(settings -> settings.withSessionPolicy(policy).withConnectionLimits(limits))
                .onServer(server -> {
                    server.authenticate(login -> loginService.thenApply(ready -> Admission.accept()
                            .withIdentity(login.request().getString("name"))
                            .withRoom(RoomRequest.joinOrCreate("town"))));
                    server.onConnect(peer -> events.add("connected"));
                    server.onDisconnect((peer, why) -> events.add(why.reason().name()));
                })
                .start();
    }

    private CompletableFuture<DataObject> logIn(Client client, String name) {
        return client.connect(match.serverHost().name(), Match.PORT, new DataObject().put("name", name));
    }

    private Client loggedIn(String name) {
        Client client = match.newClient();
        match.await(logIn(client, name));
        return client;
    }

    @Test
    void theOldSessionIsSavedBeforeTheNewOneBegins() {
        start(SessionPolicy.REPLACE_OLD);
        List<Disconnect> heard = new ArrayList<>();
        loggedIn("ann").onDisconnect(heard::add);

        loggedIn("ann");
        match.runFor(SECOND);

        assertThat(events).containsExactly("connected", "saved", "REPLACED", "connected");
        assertThat(heard).extracting(Disconnect::reason).containsExactly(DisconnectReason.REPLACED);
    }

    @Test
    void theNewClientIsRefusedUntilTheOldOneHasGone() {
        start(SessionPolicy.REFUSE_NEW);
        Client first = loggedIn("ann");

        Throwable refusal = match.await(logIn(match.newClient(), "ann").handle((response, error) -> error));
        assertThat(refusal).hasMessageContaining("logged in somewhere else");
        assertThat(events).containsExactly("connected");

        match.await(first.disconnect());
        loggedIn("ann");
        assertThat(match.server().peers()).hasSize(1);
    }

    @Test
    void aSeatThatIsHeldForACrashedClientLocksNobodyOut() {
        start(SessionPolicy.REFUSE_NEW);
        match.crash(loggedIn("ann"));
        match.runFor(Duration.ofSeconds(15));

        loggedIn("ann");

        assertThat(events).containsExactly("connected", "saved", "REPLACED", "connected");
    }

    @ParameterizedTest
    @CsvSource({"REPLACE_OLD, false", "REPLACE_OLD, true", "REFUSE_NEW, true"})
    void aFullServerLetsAPlayerReplaceItselfAndNobodyElseIn(SessionPolicy policy, boolean hasCrashed) {
        start(policy, ConnectionLimits.defaults().withMaxConnections(2));
        loggedIn("bob");
        Client old = loggedIn("ann");
        if (hasCrashed) {
            match.crash(old);
            match.runFor(Duration.ofSeconds(15));
        }

        Client again = loggedIn("ann");

        for (String stranger : List.of("eve", "")) {
            Throwable refusal = match.await(logIn(match.newClient(), stranger).handle((response, error) -> error));
            assertThat(refusal).hasMessageContaining("server full");
        }
        assertThat(match.server().peers()).hasSize(2).extracting(Peer::id).contains(again.peerId());
        match.await(again.disconnect());
        match.runFor(SECOND);
        loggedIn("eve");
    }

    @Test
    void aStrangerCannotTakeThePlaceThatAReplacedSessionFrees() {
        start(SessionPolicy.REPLACE_OLD, ConnectionLimits.defaults().withMaxConnections(4));
        List<String> names = List.of("ann", "bob", "cat", "dan");
        names.forEach(this::loggedIn);
        for (String name : names) {
            var unusedOwn = logIn(match.newClient(), name);
            for (int i = 0; i < 3; i++) {
                var unusedStranger = logIn(match.newClient(), "eve" + i);
            }
            match.runFor(SECOND);
        }

        assertThat(events).filteredOn("REPLACED"::equals).hasSize(4);
        assertThat(match.server().peers()).extracting(Peer::identity).containsExactlyInAnyOrderElementsOf(names);
    }

    @ParameterizedTest
    @CsvSource({"ann, eve", "eve, ann"})
    void aSessionThatHasEndedGivesNoClaimToAPlace(String first, String second) {
        start(SessionPolicy.REPLACE_OLD, ConnectionLimits.defaults().withMaxConnections(2));
        loggedIn("bob");
        Peer old = match.server().peer(loggedIn("ann").peerId()).orElseThrow();
        holdLogins(first, second);

        old.disconnect("");
        loginService.complete(null);
        match.runFor(SECOND);

        assertThat(match.server().peers()).hasSize(2);
    }

    @ParameterizedTest
    @CsvSource({"ann, eve", "eve, ann"})
    void aPlayerWhoReplacesItselfTakesOnlyOnePlace(String first, String second) {
        start(SessionPolicy.REPLACE_OLD, ConnectionLimits.defaults().withMaxConnections(2));
        loggedIn("ann");
        holdLogins(first, second);

        loginService.complete(null);
        match.runFor(SECOND);

        assertThat(match.server().peers()).extracting(Peer::identity).containsExactlyInAnyOrder("ann", "eve");
    }

    @Test
    void replacingASessionDoesNotTakeAnAddressPastItsShare() {
        start(SessionPolicy.REPLACE_OLD, ConnectionLimits.defaults().withMaxConnectionsPerAddress(1));
        SimulatedHost home = match.sim().host("home");
        Supplier<Client> atHome =
                () -> new Client(new PacketFactory(), ClientSettings.defaults().withPlatform(home));
        for (String name : List.of("ann", "bob")) {
            Client leaver = atHome.get();
            match.await(logIn(leaver, name));
            home.blackout(Duration.ofSeconds(15));
            leaver.close();
            match.runFor(Duration.ofSeconds(16));
        }
        loggedIn("cat");

        Throwable refusal = match.await(logIn(atHome.get(), "cat").handle((response, error) -> error));

        assertThat(refusal).isNotNull().hasMessageContaining("too many from address");
        assertThat(events).doesNotContain("REPLACED");
    }

    /** They are all admitted in the moment when {@link #loginService} completes. */
    private void holdLogins(String... names) {
        loginService = new CompletableFuture<>();
        for (String name : names) {
            var unused = logIn(match.newClient(), name);
            match.runFor(SECOND);
        }
    }

    @ParameterizedTest
    @EnumSource(SessionPolicy.class)
    void loginsThatRaceLeaveOneSessionAndGuestsAreNotCounted(SessionPolicy policy) {
        start(policy);
        for (int i = 0; i < 5; i++) {
            var unusedAnn = logIn(match.newClient(), "ann");
            var unusedGuest = logIn(match.newClient(), "");
        }
        match.runFor(SECOND);

        assertThat(match.server().peers())
                .filteredOn(peer -> peer.identity().equals("ann"))
                .hasSize(policy == SessionPolicy.ALLOW_MANY ? 5 : 1);
        assertThat(match.server().peers())
                .filteredOn(peer -> peer.identity().isEmpty())
                .hasSize(5);
    }

    @Test
    void anIdentityIsFreeOnceItsRoomHasMovedAwayAndTakenWhereItArrives() throws Exception {
        start(SessionPolicy.REPLACE_OLD);
        loggedIn("ann");
        var target = new Server(
                new PacketFactory(),
                match.server().settings().withPlatform(match.sim().host("target")));
        target.defineRoom("town", Town::new);
        target.authenticate(login -> completedFuture(Admission.accept().withIdentity("ann")));
        target.start(Match.PORT);
        Departure departure =
                match.await(match.server().exportRoom(match.rooms().get(0).id()));
        Arrival arrival = match.await(target.importRoom(departure.bytes()));
        departure.commit(new Destination("target", Match.PORT, target.publicKey()));
        arrival.commit();
        match.runFor(SECOND);

        loggedIn("ann");
        Client again = match.newClient();
        match.await(again.connect("target", Match.PORT));

        assertThat(target.peers()).extracting(Peer::id).containsExactly(again.peerId());
    }
}
