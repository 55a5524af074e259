package dev.dimension.packets;

import dev.dimension.packets.internal.types.PacketType;
import dev.dimension.packets.internal.value.References;
import dev.dimension.packets.internal.value.WireInput;
import dev.dimension.packets.internal.value.WireOutput;
import org.jspecify.annotations.Nullable;

/**
 * An optional base for packets, which lets one tell its size and time of arrival, or write its own bytes. A record or
 * plain class of the same name and fields is the same type on the wire. Every field that is neither static nor transient
 * is sent, unless you override both {@link #serializeData} and {@link #deserializeData}.
 *
 * <p>On the wire a packet is a header, which is its type's index as an unsigned varint, and its data. Size and time
 * stamp are not sent, since the receiver knows them.
 *
 * <p>A packet learns its type when a {@link PacketFactory} creates, serializes or decodes it, as sending and receiving
 * do. Before that, the methods that need the type throw {@link IllegalStateException}.
 *
 * <p>A packet is not thread-safe, but several threads may send one that none of them changes.
 */
public abstract class APacket {
    private transient @Nullable PacketType packetType;
    private transient int packetSize;
    private transient long packetTimeStamp;

    /** For subclasses. */
    protected APacket() {}

    /**
     * The size of the packet in a buffer, header included. The transport frames each packet, so it is the buffer's
     * length.
     *
     * @throws MalformedPacketException if the buffer does not start with a header
     */
    public static int getPacketSizeFromBuffer(byte[] buffer) {
        getPacketTypeFromBuffer(buffer);
        return buffer.length;
    }

    /**
     * The type index, in its sender's numbering, of the packet in a buffer.
     *
     * @throws MalformedPacketException if the buffer does not start with a header
     */
    public static int getPacketTypeFromBuffer(byte[] buffer) {
        return PacketType.readHeader(new WireInput(buffer));
    }

    /** The header and the data: what is sent. */
    public final byte[] serialize() {
        return serialize(type(), References.Scope.NONE);
    }

    // The type is an argument because two threads may send one packet through two factories.
    final byte[] serialize(PacketType type, References.Scope scope) {
        WireOutput out = type.newOutput().withReferences(type.referencesIn(scope));
        type.writeHeader(out);
        byte[] bytes = type.writeData(this, out);
        // Under G1, storing a reference in a packet that the game has kept for long would cost each send a fence.
        if (packetType != type) {
            packetType = type;
        }
        packetSize = bytes.length;
        return bytes;
    }

    /** The header alone. */
    public final byte[] serializeHeader() {
        var out = new WireOutput(Integer.BYTES);
        type().writeHeader(out);
        return out.finish();
    }

    /** The data alone: by default, the fields. An override must not call this one. */
    public byte[] serializeData() {
        PacketType type = type();
        if (type.isHandWritten(this)) {
            throw new IllegalStateException(type.name() + " overrides serializeData, and so must write all its bytes");
        }
        return type.writeData(this, type.newOutput());
    }

    /**
     * Fills in a new packet from what an override of {@link #serializeData} wrote; it is called for no other packet. The
     * bytes are the other side's, so check each length before you allocate. Any exception marks them as malformed.
     *
     * @param data yours to keep
     */
    protected void deserializeData(byte[] data) {
        throw new IllegalStateException(getClass().getName() + " must override deserializeData with serializeData");
    }

    /** The bytes that this packet took when it was last serialized or decoded, header included; 0 before that. */
    public final int getPacketSize() {
        return packetSize;
    }

    /** The index of this packet's type in the local factory; in the server's, for a type that only the server has. */
    public final int getPacketType() {
        return type().index();
    }

    /** When this packet arrived, in nanoseconds on the receiving endpoint's clock; 0 if it was made here. */
    public final long getPacketTimeStamp() {
        return packetTimeStamp;
    }

    /** The bytes of the header: one for the first 112 types that a game registers. */
    public final int getHeaderSize() {
        return serializeHeader().length;
    }

    final void bind(PacketType type) {
        packetType = type;
    }

    final void stamp(int size, long receivedAtNanos) {
        packetSize = size;
        packetTimeStamp = receivedAtNanos;
    }

    private PacketType type() {
        PacketType type = packetType;
        if (type == null) {
            throw new IllegalStateException(
                    "this " + getClass().getSimpleName()
                            + " has met no PacketFactory yet; make it with createEmptyPacket, or call serialize on the factory");
        }
        return type;
    }
}
