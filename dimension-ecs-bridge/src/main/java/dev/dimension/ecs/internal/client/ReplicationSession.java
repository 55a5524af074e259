package dev.dimension.ecs.internal.client;

import static java.util.Objects.requireNonNull;

import dev.dimension.ecs.ReplicationStats;
import dev.dimension.ecs.WorldAdapter;
import dev.dimension.ecs.internal.bits.BitReader;
import dev.dimension.ecs.internal.schema.Catalog;
import dev.dimension.ecs.internal.schema.ComponentType;
import dev.dimension.ecs.internal.schema.Row;
import dev.dimension.ecs.internal.wire.ReplicationResync;
import dev.dimension.ecs.internal.wire.Wire;
import dev.dimension.ecs.internal.world.EntityHandle;
import dev.dimension.packets.IncompatiblePacketsException;
import dev.dimension.packets.MalformedPacketException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A client's stay in one room. The {@code handle} methods only read packets; {@link #advance} moves the world. They
 * throw {@link MalformedPacketException} for bad bytes or a world past its {@link MemoryBudget}, after which the
 * session must be ended.
 */
public final class ReplicationSession {
    /** Updates that wait for a full state. */
    private static final int MAX_HELD = 1024;

    private static final int ENDED_HANDLE_SECONDS = 3;
    private static final long RESYNC_PAUSE_NANOS = 500_000_000;

    private final Catalog catalog;
    private final ReplicationSettings settings;
    private final Uplink uplink;
    private final long originNanos;
    private final boolean hasSmoothFields;
    private final MemoryBudget memory;
    private final ReplicaWorld replicaWorld;
    private final Handles handles = new Handles();
    private final Predictor predictor;
    private final FullStateReader fullStates;
    private final Interpolator interpolator;
    private final EventQueue events;
    private final List<UpdateReader> held = new ArrayList<>();

    private @Nullable RoomSchema schema;
    private @Nullable RoomClock roomClock;
    private @Nullable InterpolationClock interpolationClock;
    private @Nullable InputLoop inputLoop;
    private int tickRate;
    private int sendInterval;
    private long newestTick;
    private long newestUpdateTick;
    private long sweptTick;
    private long completeTick = Long.MAX_VALUE;
    private double shownTick;
    private boolean isSynchronized;
    private boolean needsResync;
    private long resyncNanos;

    public ReplicationSession(
            WorldAdapter<?> world,
            Catalog catalog,
            Hooks hooks,
            ReplicationSettings settings,
            Uplink uplink,
            long nowNanos) {
        this.catalog = catalog;
        this.settings = settings;
        this.uplink = uplink;
        originNanos = nowNanos;
        resyncNanos = nowNanos - RESYNC_PAUSE_NANOS;
        hasSmoothFields =
                catalog.components().stream().anyMatch(type -> !type.smoothing().isEmpty());
        memory = new MemoryBudget(settings, this::addTo);
        replicaWorld = new ReplicaWorld(world, catalog, hooks, memory);
        predictor = new Predictor(replicaWorld, hooks, settings, uplink);
        fullStates = new FullStateReader(replicaWorld, handles, predictor, uplink);
        interpolator = new Interpolator(replicaWorld);
        events = new EventQueue(replicaWorld, hooks, predictor);
    }

    public void handleNotice(byte[] data, long arrivalNanos) {
        BitReader in = open(data);
        int kind = (int) in.read(Wire.NOTICE_BITS);
        long tick = Wire.readTick(in);
        if (kind == Wire.NOTICE_WELCOME || kind == Wire.NOTICE_RATES) {
            readRates(in, tick, arrivalNanos, kind == Wire.NOTICE_WELCOME);
        } else if (kind == Wire.NOTICE_EVENTS) {
            events.read(in, tick, welcomed());
            noteReliable(tick, arrivalNanos);
        } else {
            fullStates.despawnStale();
            completeTick = tick;
            noteReliable(tick, arrivalNanos);
        }
    }

    private void readRates(BitReader in, long tick, long arrivalNanos, boolean isWelcome) {
        int rate = (int) in.readNumber(1, Wire.MAX_TICK_RATE);
        sendInterval = (int) in.readNumber(1, rate);
        if (isWelcome) {
            readWelcome(in, tick);
        }
        if (isWelcome || rate != tickRate) {
            tickRate = rate;
            newestTick = tick;
            newestUpdateTick = tick;
            sweptTick = tick;
            shownTick = Math.min(shownTick, (double) tick);
            roomClock = new RoomClock(rate, tick, local(arrivalNanos));
            interpolationClock = new InterpolationClock(roomClock);
            predictor.restart(tick, rate);
            inputLoop = settings.player == null || welcomed().input == null
                    ? null
                    : new InputLoop(welcomed(), settings, predictor, uplink, roomClock, tick);
        }
    }

    private void readWelcome(BitReader in, long tick) {
        long format = in.readCount();
        if (format < Wire.FIRST_FORMAT || format > Wire.FORMAT) {
            throw new IncompatiblePacketsException(
                    "The room replicates in format " + format + ", and this build reads up to format " + Wire.FORMAT);
        }
        PlayerInput player = settings.player;
        if (schema == null && player != null) {
            player.enterRoom();
        }
        handles.startAt(in.readNumber(1, Wire.MAX_TICK), tick);
        schema = new RoomSchema(in, (int) format, catalog, memory);
        if (format > Wire.FIRST_FORMAT && schema.input != null) {
            var received = new Row(catalog.maxSlots());
            schema.input.read(in, received);
            if (player != null) {
                player.type.raisePresses(player.totals, received);
            }
        }
        fullStates.markAllStale();
        predictor.welcome((int) format);
        completeTick = Long.MAX_VALUE;
        isSynchronized = false;
    }

    public void handleFullStates(byte[] data, long arrivalNanos) {
        BitReader in = open(data);
        long tick = Wire.readTick(in);
        fullStates.readFullStates(in, tick, welcomed(), shownTick);
        noteReliable(tick, arrivalNanos);
        held.removeIf(this::read);
    }

    public void handleDespawns(byte[] data, long arrivalNanos) {
        BitReader in = open(data);
        long tick = Wire.readTick(in);
        fullStates.readDespawns(in, tick);
        noteReliable(tick, arrivalNanos);
    }

    public void handleUpdate(byte[] data, long arrivalNanos) {
        BitReader in = open(data);
        long tick = Wire.readTick(in);
        if (in.readFlag()) {
            long arrivalTick = tick - in.readNumber();
            long inputTick = arrivalTick + in.readNumber();
            predictor.confirmations.noteCount(tick, (int) in.read(Wire.CONFIRMATION_COUNT_BITS));
            if (inputLoop != null) {
                inputLoop.noteReport(inputTick, arrivalTick, local(arrivalNanos));
            }
        }
        newestUpdateTick = Math.max(newestUpdateTick, tick);
        noteArrival(tick, arrivalNanos);
        var reader = new UpdateReader(in, tick, memory, predictor.reader);
        if (!read(reader)) {
            memory.charge(reader.heapBytes());
            held.add(reader);
        }
        if (held.size() > MAX_HELD) {
            held.clear();
            needsResync = true;
        }
    }

    /** Returns whether the update is done with. */
    private boolean read(UpdateReader reader) {
        UpdateReader.Outcome outcome = reader.read(handles, shownTick);
        needsResync |= outcome == UpdateReader.Outcome.BASELINE_LOST;
        if (inputLoop != null && reader.changedAnything()) {
            inputLoop.noteActivity();
        }
        return outcome != UpdateReader.Outcome.WAITING;
    }

    /** A reliable message may have been resent, so its time counts only when there are no updates to go by. */
    private void noteReliable(long tick, long arrivalNanos) {
        newestTick = Math.max(newestTick, tick);
        if (tick - newestUpdateTick > tickRate) {
            noteArrival(tick, arrivalNanos);
        }
        if (inputLoop != null) {
            inputLoop.noteActivity();
        }
    }

    private void noteArrival(long tick, long arrivalNanos) {
        newestTick = Math.max(newestTick, tick);
        if (roomClock != null) {
            roomClock.noteArrival(tick, local(arrivalNanos));
        }
    }

    /** One frame. */
    public void advance(long nowNanos) {
        if (schema == null || roomClock == null || interpolationClock == null || replicaWorld.world.isClosed()) {
            return;
        }
        roomClock.advance(local(nowNanos));
        double seenTick = shownTick;
        double smoothTick = interpolationClock.advance(sendInterval);
        shownTick = isSmooth() ? smoothTick : Math.max((double) newestTick, smoothTick);
        isSynchronized |= shownTick >= (double) completeTick;
        interpolator.show(
                isSmooth() ? shownTick : (double) Wire.MAX_TICK,
                roomClock.elapsedTicks() / tickRate,
                schema,
                sendInterval,
                tickRate);
        if (inputLoop != null) {
            inputLoop.advance(seenTick, newestTick, sendInterval);
            predictor.finish(interpolator::show);
        }
        replicaWorld.announce();
        events.fireUpTo(shownTick, inputLoop != null && settings.isPredicting ? (double) predictor.tick() : shownTick);
        predictor.fireEvents();
        tidy(nowNanos);
        replicaWorld.throwHookFailure();
    }

    private void tidy(long nowNanos) {
        if (newestTick - sweptTick > tickRate) {
            sweptTick = newestTick;
            predictor.tidy();
            handles.forgetEndedBefore(newestTick - (long) ENDED_HANDLE_SECONDS * tickRate);
        }
        if (needsResync && nowNanos - resyncNanos >= RESYNC_PAUSE_NANOS) {
            needsResync = false;
            resyncNanos = nowNanos;
            settings.resyncs++;
            uplink.send(new ReplicationResync());
        }
    }

    private void addTo(MemoryBudget.Tally tally) {
        if (schema != null) {
            tally.add(schema);
        }
        replicaWorld.replicas().forEach(tally::add);
        held.forEach(reader -> tally.add(reader.heapBytes()));
        handles.addTo(tally);
        fullStates.addTo(tally);
        predictor.addTo(tally);
        events.addTo(tally);
    }

    /** Removes the replicas from the world. */
    public void end() {
        if (settings.player != null) {
            settings.player.forgetReferences();
        }
        replicaWorld.removeAll();
        replicaWorld.throwHookFailure();
    }

    public @Nullable EntityHandle entity(int networkId) {
        return replicaWorld.find(networkId);
    }

    public @Nullable Object serverState(Object entity, ComponentType type) {
        Replica replica = replicaWorld.replicaOf(entity);
        if (replica == null || !replica.isConfirmed()) {
            return null;
        }
        Snapshot snapshot = replica.newest();
        int part = snapshot.componentSet.indexOf(type);
        return part < 0
                ? null
                : snapshot.componentSet.parts[part].create(
                        snapshot.values,
                        snapshot.componentSet.offsets[part],
                        new Row(type.size()),
                        replicaWorld.context);
    }

    public boolean isSynchronized() {
        return isSynchronized;
    }

    public boolean isPredicted(Object entity) {
        Replica replica = replicaWorld.replicaOf(entity);
        return replica != null && replica.history != null;
    }

    public long predictedTick() {
        return inputLoop == null ? newestTick : predictor.tick();
    }

    public double shownPredictedTick() {
        return inputLoop == null ? (double) newestTick : inputLoop.drawnTick();
    }

    public double shownTick() {
        return shownTick;
    }

    public ReplicationStats stats() {
        return new ReplicationStats(
                replicaWorld.replicas().size(),
                settings.receivedBytes,
                settings.predictedTicks,
                settings.corrections,
                settings.rollbackTicks,
                Duration.ofNanos(settings.rollbackNanos),
                duration(interpolationClock != null && isSmooth() ? interpolationClock.delayTicks() : 0),
                duration(inputLoop == null ? 0 : (double) predictor.tick() - shownTick),
                settings.resyncs);
    }

    private boolean isSmooth() {
        return hasSmoothFields && settings.isInterpolating;
    }

    private BitReader open(byte[] data) {
        settings.receivedBytes += data.length;
        return new BitReader(data);
    }

    private RoomSchema welcomed() {
        BitReader.require(schema != null, "it came before the welcome");
        return requireNonNull(schema);
    }

    private double local(long nanos) {
        return (double) (nanos - originNanos) / 1e9 * tickRate;
    }

    private Duration duration(double ticks) {
        return Duration.ofNanos(tickRate == 0 ? 0 : (long) (ticks * 1e9 / tickRate));
    }
}
