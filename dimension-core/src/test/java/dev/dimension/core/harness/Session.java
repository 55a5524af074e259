package dev.dimension.core.harness;

import dev.dimension.core.ProtocolSettings;
import dev.dimension.core.internal.stream.MessageRun;
import dev.dimension.core.internal.stream.StreamListener;
import dev.dimension.core.internal.stream.Streams;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** One side's streams, and all that came out of them. */
public final class Session implements StreamListener {
    public final ProtocolSettings settings;
    public Streams streams;
    public final List<byte[]> messages = new ArrayList<>();
    public final List<byte[]> control = new ArrayList<>();
    public final List<Object> arrived = new ArrayList<>();
    public final List<Object> lost = new ArrayList<>();
    public Consumer<byte[]> onMessage = messages::add;
    public Consumer<byte[]> onControl = control::add;
    /** False for a test whose {@link #onMessage} acts between two messages of a datagram. */
    public boolean takesRuns = true;

    private boolean polling = true;
    private int unconsumed;

    public Session(ProtocolSettings settings) {
        this.settings = settings;
        streams = new Streams(settings, this);
    }

    /** A game that does not poll gives no credit. */
    public void setPolling(boolean on) {
        polling = on;
        if (on) {
            streams.consumed(unconsumed);
            unconsumed = 0;
        }
    }

    /** Goes on as another process would. */
    public void saveAndRestore() {
        streams = Streams.restore(settings, this, streams.save());
        unconsumed = 0;
    }

    public List<Integer> numbers() {
        return messages.stream().map(Messages::numberOf).toList();
    }

    @Override
    public void onMessage(byte[] message, boolean droppable) {
        unconsumed += droppable ? 0 : Streams.cost(message.length);
        setPolling(polling);
        onMessage.accept(message);
    }

    /** Refuses a few, so that both ways of delivery are taken. */
    @Override
    public boolean takesInRun(byte first) {
        return takesRuns && first % 16 != 15;
    }

    @Override
    public void onRun(MessageRun run) {
        while (!run.isEmpty()) {
            onMessage(run.remove(), false);
        }
    }

    @Override
    public void onControl(byte[] message) {
        onControl.accept(message);
    }

    @Override
    public void onArrived(Object token) {
        arrived.add(token);
    }

    @Override
    public void onLost(Object token) {
        lost.add(token);
    }
}
