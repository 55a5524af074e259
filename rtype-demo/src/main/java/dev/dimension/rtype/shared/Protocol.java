package dev.dimension.rtype.shared;

import dev.dimension.core.Delivery;
import dev.dimension.core.GameVersion;
import dev.dimension.core.ProtocolSettings;
import dev.dimension.ecs.ReplicationSchema;
import dev.dimension.ecs.Sync;
import dev.dimension.endpoint.lan.LanSettings;
import dev.dimension.packets.PacketFactory;
import dev.dimension.packets.PacketOptions;
import dev.dimension.rtype.shared.components.Boss;
import dev.dimension.rtype.shared.components.Capsule;
import dev.dimension.rtype.shared.components.Charge;
import dev.dimension.rtype.shared.components.Enemy;
import dev.dimension.rtype.shared.components.Health;
import dev.dimension.rtype.shared.components.Keys;
import dev.dimension.rtype.shared.components.Pilot;
import dev.dimension.rtype.shared.components.Pod;
import dev.dimension.rtype.shared.components.Position;
import dev.dimension.rtype.shared.components.Round;
import dev.dimension.rtype.shared.components.Ship;
import dev.dimension.rtype.shared.components.Shot;
import dev.dimension.rtype.shared.components.Standing;
import dev.dimension.rtype.shared.components.Trigger;
import dev.dimension.rtype.shared.messages.ChatLine;
import dev.dimension.rtype.shared.messages.Collected;
import dev.dimension.rtype.shared.messages.Explosion;
import dev.dimension.rtype.shared.messages.MatchOptions;
import dev.dimension.rtype.shared.messages.Ready;
import dev.dimension.rtype.shared.messages.Say;
import java.time.Duration;

/** All that R-Type tells the engine about its traffic. */
public final class Protocol {
    public static final GameVersion VERSION = new GameVersion(1, 0, 0);
    public static final int DEFAULT_PORT = 4242;
    public static final String ROOM_KIND = "rtype";
    public static final int CODE_LENGTH = 6;
    public static final LanSettings LAN = LanSettings.forGame("rtype");

    /** The key of the player's name in the initial request. */
    public static final String NAME = "name";

    /** The keys of a room's metadata, for the room list. */
    public static final String PILOTS = "pilots";

    public static final String STATUS = "status";

    /** An action game should say soon that the line is dead. The seat is held for much longer. */
    public static final ProtocolSettings SETTINGS = ProtocolSettings.defaults().withTimeout(Duration.ofSeconds(4));

    /** A system property: the seconds that both timeouts last, as for a player or a server that a debugger stops. */
    public static final String TIMEOUT_PROPERTY = "rtype.timeout";

    private Protocol() {}

    /** {@link #SETTINGS}, with the timeouts of {@link #TIMEOUT_PROPERTY} if that is set. */
    public static ProtocolSettings settings() {
        String seconds = System.getProperty(TIMEOUT_PROPERTY);
        if (seconds == null) {
            return SETTINGS;
        }
        Duration timeout = parseTimeout(seconds);
        return SETTINGS.withTimeout(timeout).withConnectTimeout(timeout);
    }

    private static Duration parseTimeout(String seconds) {
        if (!seconds.matches("[1-9][0-9]{0,2}")) {
            throw new IllegalArgumentException("The timeout is 1 to 999 seconds, not '" + seconds + "'.");
        }
        return Duration.ofSeconds(Integer.parseInt(seconds));
    }

    /** The components that clients see. The server adds those that it keeps to itself. */
    public static ReplicationSchema schema() {
        return new ReplicationSchema()
                .input(Keys.class)
                .replicate(Position.class, Sync.PREDICTED)
                .replicate(Pod.class, Sync.PREDICTED)
                .replicate(Charge.class, Sync.PREDICTED)
                .replicate(Trigger.class, Sync.PREDICTED, Sync.OWNER_ONLY)
                .replicate(Pilot.class, Sync.ONCE)
                .replicate(Shot.class, Sync.ONCE)
                .replicate(Enemy.class, Sync.ONCE)
                .replicate(Capsule.class, Sync.ONCE)
                .replicate(Ship.class)
                .replicate(Standing.class)
                .replicate(Health.class)
                .replicate(Boss.class)
                .replicate(Round.class)
                .event(Explosion.class)
                .event(Collected.class);
    }

    public static PacketFactory packets() {
        PacketOptions reliable = PacketOptions.of(Delivery.RELIABLE_ORDERED);
        var packets = new PacketFactory();
        packets.registerPacket(MatchOptions.class, reliable.toServer());
        packets.registerPacket(Ready.class, reliable.toServer());
        packets.registerPacket(Say.class, reliable.toServer());
        packets.registerPacket(ChatLine.class, reliable.toClient());
        return packets;
    }
}
