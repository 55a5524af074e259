package dev.dimension.rtype.cli;

import dev.dimension.endpoint.RecordingInfo;
import dev.dimension.endpoint.Replay;
import dev.dimension.rtype.server.MatchRoom;
import dev.dimension.rtype.shared.Protocol;
import dev.dimension.rtype.shared.Queries;
import dev.dimension.rtype.shared.components.Pilot;
import dev.dimension.rtype.shared.components.Standing;
import dev.dominion.ecs.api.Entity;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code rtype replay}: plays a recording through the room's own code, as fast as it can. */
@Command(
        name = "replay",
        description = "Play a recorded match again, with no window, and check that each tick is the same.")
final class ReplayCommand implements Callable<Integer> {
    @Parameters(paramLabel = "FILE", description = "A file that 'server --record' wrote.")
    @SuppressWarnings("NullAway.Init")
    Path file;

    @Spec
    @SuppressWarnings("NullAway.Init")
    CommandSpec spec;

    /** By name and seat, since players leave before the room ends. */
    private final Map<Pilot, Integer> bestScores = new LinkedHashMap<>();

    @Override
    public Integer call() {
        try {
            RecordingInfo info = Replay.describe(file);
            if (!info.kind().equals(Protocol.ROOM_KIND)) {
                throw new Failure(file + " is not a recording of R-Type.");
            }
            report(info, play());
            return 0;
        } catch (IOException e) {
            throw new Failure(String.valueOf(e.getMessage()), e);
        }
    }

    private OptionalLong play() throws IOException {
        try (Replay replay = Replay.open(file, Protocol.packets(), MatchRoom::new)) {
            // By count: the step after the last tick would dispose of the room and its world.
            for (long tick = 0; tick < replay.info().ticks() && replay.step(); tick++) {
                for (Entity pilot :
                        Queries.pilots(((MatchRoom) replay.room()).arena().world())) {
                    bestScores.merge(pilot.get(Pilot.class), pilot.get(Standing.class).score, Math::max);
                }
            }
            return replay.playToEnd();
        }
    }

    private void report(RecordingInfo info, OptionalLong firstDifference) {
        PrintWriter out = spec.commandLine().getOut();
        out.printf(
                Locale.ROOT,
                "Room %s, recorded by game version %s: %d ticks in %d:%02d%n",
                info.roomId(),
                info.gameVersion(),
                info.ticks(),
                info.duration().toMinutes(),
                info.duration().toSecondsPart());
        if (!info.isWhole()) {
            out.println("The file is cut or damaged before the room's end, and was played up to there.");
        }
        if (firstDifference.isPresent()) {
            throw new Failure("The replay first differs from the recording at tick " + firstDifference.getAsLong()
                    + ". The rules have changed since, or a script changed the match.");
        }
        bestScores.forEach((pilot, score) -> out.printf(Locale.ROOT, "  %-12s %7d%n", pilot.name(), score));
        out.println("Every tick is the same as recorded.");
    }
}
