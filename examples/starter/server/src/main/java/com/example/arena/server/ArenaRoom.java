package com.example.arena.server;

import com.example.arena.shared.Components;
import com.example.arena.shared.Components.Avatar;
import com.example.arena.shared.Components.Coin;
import com.example.arena.shared.Components.Position;
import com.example.arena.shared.Components.Purse;
import com.example.arena.shared.Packets;
import com.example.arena.shared.Packets.Score;
import com.example.arena.shared.Packets.Standings;
import com.example.arena.shared.Rules;
import dev.dimension.ecs.Replicated;
import dev.dimension.ecs.ServerReplication;
import dev.dimension.ecs.SpatialGrid;
import dev.dimension.ecs.Worlds;
import dev.dimension.endpoint.LeaveReason;
import dev.dimension.endpoint.Peer;
import dev.dimension.endpoint.Room;
import dev.dimension.endpoint.RoomRequest;
import dev.dimension.endpoint.RoomSaves;
import dev.dimension.packets.DataObject;
import dev.dominion.ecs.api.Dominion;
import dev.dominion.ecs.api.Entity;
import java.time.Duration;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;

/** One round: whoever picks up the most coins wins. It saves itself as it goes, so it outlives its server. */
final class ArenaRoom extends Room {
    static final int COINS = 600;

    private static final Duration SAVE_PERIOD = Duration.ofSeconds(2);

    private final Dominion world = Worlds.create();
    private final Map<Peer, Entity> avatars = new LinkedHashMap<>();
    private final SavedRounds saves;
    private String round = "";
    private int secondsLeft;

    ArenaRoom(int seconds, SavedRounds saves) {
        this.saves = saves;
        secondsLeft = seconds;
    }

    @Override
    protected void onCreate() {
        var replication = ServerReplication.attach(this, world, Components.SCHEMA);
        replication.addSystem(Rules::move);
        replication.setSendRate(20);
        replication.setGrid(SpatialGrid.of(Position.class, p -> p.x, p -> p.y, Rules.VIEW_RADIUS));

        setReconnectGrace(Duration.ofSeconds(30));
        every(Duration.ofSeconds(1), this::countDown);
        for (int i = 0; i < COINS; i++) {
            dropCoin();
        }
        startSaving();
    }

    private void startSaving() {
        // A loaded room has a new id, but its old metadata.
        round = info().metadata().getString("round", id());
        setMetadata("round", round);
        RoomSaves.autosave(this, saves.fileOf(round), SAVE_PERIOD);
    }

    private void deleteSave() {
        var unused = RoomSaves.delete(this, saves.fileOf(round));
    }

    /** Replication saves the world. This adds what is not in it. */
    @Override
    protected byte[] onSave() {
        return new DataObject().put("secondsLeft", secondsLeft).toBytes();
    }

    @Override
    protected void onRestore(byte[] state) {
        secondsLeft = DataObject.fromBytes(state).getInt("secondsLeft");
        world.findCompositionsWith(Avatar.class).forEach(avatar -> saves.expect(avatar.name(), id()));
    }

    @Override
    protected void onJoin(Peer peer) {
        // After a restart, the player's avatar is its own again by now.
        var owned = ServerReplication.of(this).orElseThrow().ownedBy(peer);
        if (!owned.isEmpty()) {
            avatars.put(peer, owned.get(0));
            return;
        }
        var start = Position.at(Rules.MAP_SIZE / 2 + 60 * avatars.size(), Rules.MAP_SIZE / 2);
        var avatar = world.createEntity(Replicated.ownedBy(peer), new Avatar(peer.identity()), start, new Purse());
        avatars.put(peer, avatar);
    }

    @Override
    protected void onLeave(Peer peer, LeaveReason reason) {
        world.deleteEntity(avatars.remove(peer));
        if (avatars.isEmpty() && reason != LeaveReason.SERVER_CLOSING) {
            deleteSave();
        }
    }

    @Override
    protected void onTick(long tick) {
        var players =
                world.findEntitiesWith(Position.class, Purse.class).stream().toList();
        for (var coin : world.findEntitiesWith(Position.class, Coin.class)) {
            for (var player : players) {
                if (player.comp1().distanceTo(coin.comp1()) < Rules.AVATAR_RADIUS + Rules.COIN_RADIUS) {
                    player.comp2().coins++;
                    world.deleteEntity(coin.entity());
                    dropCoin();
                    break;
                }
            }
        }
    }

    @Override
    protected void onDispose() {
        world.close();
    }

    // The room's own random() makes a simulated run, or a recording, repeat exactly.
    private void dropCoin() {
        var place = Position.at(random().nextFloat(Rules.MAP_SIZE), random().nextFloat(Rules.MAP_SIZE));
        world.createEntity(new Replicated(), new Coin(), place);
    }

    private void countDown() {
        var standings = new Standings();
        standings.secondsLeft = --secondsLeft;
        standings.scores = world.findEntitiesWith(Avatar.class, Purse.class).stream()
                .map(player -> new Score(player.comp1().name(), player.comp2().coins))
                .sorted(Comparator.comparingInt(Score::coins).reversed())
                .toList();
        broadcast(standings);
        if (secondsLeft == 0) {
            deleteSave();
            movePeers(peers(), RoomRequest.joinOrCreate(Packets.LOBBY)).exceptionally(noLobby -> {
                close();
                return null;
            });
        }
    }
}
