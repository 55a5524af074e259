package dev.dimension.rtype.client.screens;

import dev.dimension.core.ConnectionStats;
import dev.dimension.core.NetworkPath;
import dev.dimension.ecs.ClientReplication;
import dev.dimension.ecs.ReplicationStats;
import dev.dimension.endpoint.platform.Platform;
import dev.dimension.endpoint.sim.Link;
import dev.dimension.endpoint.sim.LinkOverlay;
import dev.dimension.rtype.client.Action;
import dev.dimension.rtype.client.Session;
import dev.dimension.rtype.client.art.Sprite;
import dev.dimension.rtype.client.render.Canvas;
import dev.dimension.rtype.client.render.Ink;
import dev.dimension.rtype.shared.components.Pilot;
import dev.dimension.rtype.shared.components.Position;
import dev.dimension.rtype.shared.components.Ship;
import java.time.Duration;
import java.util.List;
import java.util.Locale;

/** Shows what the engine is doing, and lets a visitor spoil the link or switch the engine's help off. */
final class NetworkOverlay {
    private static final Duration BLACKOUT = Duration.ofSeconds(5);
    private static final int WIDTH = 172;
    private static final int LEFT = Canvas.WIDTH - WIDTH - 4;

    private final LinkOverlay link;
    private boolean visible;

    NetworkOverlay(Platform base, Link initial) {
        link = new LinkOverlay(base, initial);
    }

    /** Real sockets, under the chosen link. */
    Platform platform() {
        return link.platform();
    }

    boolean isVisible() {
        return visible;
    }

    boolean act(Action action, ClientReplication replication) {
        switch (action) {
            case OVERLAY -> {}
            case NEXT_LINK -> {
                List<String> names = Link.names();
                link.setLink(Link.named(names.get((names.indexOf(linkName()) + 1) % names.size())));
            }
            case PREDICTION -> replication.setPrediction(!replication.isPredicting());
            case INTERPOLATION -> replication.setInterpolation(!replication.isInterpolating());
            case BLACKOUT -> link.blackout(BLACKOUT);
            default -> {
                return false;
            }
        }
        visible = action != Action.OVERLAY || !visible;
        return true;
    }

    void draw(Canvas canvas, Session session) {
        if (!visible) {
            return;
        }
        ClientReplication replication = session.replication();
        for (var found : session.world().findEntitiesWith(Ship.class, Pilot.class)) {
            int ink = Ink.faded(Ink.ofSeat(found.comp2().seat()), found.comp1().flying ? 0.45f : 0);
            replication
                    .serverState(found.entity(), Position.class)
                    .ifPresent(ghost -> canvas.silhouette(Sprite.SHIP, 1, ghost.x, ghost.y, 1, ink));
        }
        ConnectionStats line = session.client().stats();
        ReplicationStats world = replication.stats();
        canvas.fill(LEFT, 4, WIDTH, 148, Ink.faded(Ink.NIGHT, 0.6f));
        row(canvas, 0, "Ping", "%d ms", line.roundTrip().toMillis());
        row(canvas, 1, "Loss", "%.1f %%", 100 * line.loss());
        row(canvas, 2, "Down", "%.1f kB/s", line.receivedBytesPerSecond() / 1000.0);
        row(canvas, 3, "Up", "%.1f kB/s", line.sentBytesPerSecond() / 1000.0);
        row(canvas, 4, "Corrections", "%d", world.corrections());
        row(canvas, 5, "Others shown", "%d ms late", world.interpolationDelay().toMillis());
        row(canvas, 6, "Ghosts", "%s", "on the server");
        row(canvas, 7, "Path", "%s", line.path() == NetworkPath.DIRECT ? "direct" : "relayed");
        canvas.fill(LEFT + 6, 95, WIDTH - 12, 1, Ink.LINE);
        key(canvas, 0, "F2 Link", linkName(), link.link().equals(Link.perfect()));
        key(canvas, 1, "F3 Prediction", replication.isPredicting() ? "on" : "off", replication.isPredicting());
        key(canvas, 2, "F4 Interpolation", replication.isInterpolating() ? "on" : "off", replication.isInterpolating());
        key(canvas, 3, "F5 Blackout", BLACKOUT.toSeconds() + " s", true);
        key(canvas, 4, "F1 Hide this", "", true);
    }

    private String linkName() {
        return Link.names().stream()
                .filter(name -> Link.named(name).equals(link.link()))
                .findFirst()
                .orElse("custom");
    }

    private static void row(Canvas canvas, int row, String label, String format, Object value) {
        canvas.text(label, LEFT + 6, 11 + 10 * row, Ink.DIM);
        canvas.textRight(String.format(Locale.ROOT, format, value), LEFT + WIDTH - 5, 11 + 10 * row, Ink.WHITE);
    }

    private static void key(Canvas canvas, int row, String label, String value, boolean normal) {
        canvas.text(label, LEFT + 6, 100 + 10 * row, Ink.ACCENT);
        canvas.textRight(value, LEFT + WIDTH - 5, 100 + 10 * row, normal ? Ink.GOOD : Ink.BAD);
    }
}
