package dev.dimension.packets.internal.types;

import dev.dimension.packets.APacket;
import dev.dimension.packets.internal.value.References;
import dev.dimension.packets.internal.value.ValueCodec;
import dev.dimension.packets.internal.value.WireInput;
import org.jspecify.annotations.Nullable;

/** A sender's numbering of its types. */
public interface TypeTable {
    /**
     * How to read the sender's type with that index; null if its packets are to be dropped.
     *
     * @throws dev.dimension.packets.MalformedPacketException if the sender may not send it
     */
    @Nullable
    Binding bindingAt(int index);

    /**
     * Decodes the message from an offset to the array's end. A server's type that this side lacks gives a {@code
     * DynamicPacket}, and a client's gives null. So does a packet with an unknown constant or case in a field that may not be null.
     *
     * @throws dev.dimension.packets.MalformedPacketException for bad bytes, a type that was not stated, or one that may
     *     not come this way
     */
    default @Nullable APacket decode(byte[] message, int offset, long receivedAtNanos) {
        return decode(message, offset, receivedAtNanos, References.Scope.NONE);
    }

    /** The same, with its references to entities as those of a world. */
    default @Nullable APacket decode(byte[] message, int offset, long receivedAtNanos, References.Scope scope) {
        return decode(new WireInput(message, offset, message.length), receivedAtNanos, scope);
    }

    /** The same, for all that is left of an input. */
    default @Nullable APacket decode(WireInput in, long receivedAtNanos, References.Scope scope) {
        int size = in.remaining();
        Binding binding = bindingAt(PacketType.readHeader(in));
        if (binding == null) {
            return null;
        }
        try {
            APacket packet = binding.read(in.withReferences(binding.type().referencesIn(scope)));
            if (packet != null) {
                PacketAccess.get().stamp(packet, binding.type(), size, receivedAtNanos);
            }
            return packet;
        } catch (Throwable e) { // A game's reader may trust a length, and run out of memory or stack.
            throw ValueCodec.malformed(binding.type().name(), e);
        }
    }
}
