package dev.dimension.libraries

import dev.dimension.core.Delivery
import dev.dimension.kotlin.Counter
import dev.dimension.kotlin.Deck
import dev.dimension.kotlin.Forged
import dev.dimension.kotlin.Hand
import dev.dimension.kotlin.Move
import dev.dimension.kotlin.Name
import dev.dimension.kotlin.Profile
import dev.dimension.packets.MalformedPacketException
import dev.dimension.packets.PacketFactory
import dev.dimension.packets.PlainPacket
import dev.dimension.packets.RequestFor
import dev.dimension.packets.internal.types.LocalTypes
import dev.dimension.packets.internal.types.RemoteTypes
import kotlin.properties.Delegates

class Table {
    var isOpen by Delegates.notNull<Boolean>()
    var host by Delegates.observable(Name("Ada")) { _, _, _ -> }
    var guests by Delegates.notNull<List<Guest>>()

    data class Guest(
        val id: Long,
    )

    companion object Closed
}

/** The server sends it back. */
data class Echo(
    val hand: Hand,
    val counter: Counter,
    val deck: Deck,
    val table: Table,
    val closed: Table.Closed,
    val floats: FloatArray,
) : RequestFor<Echo>

fun factoryOf(type: Class<*>) = PacketFactory().apply { registerPacket(type, Delivery.RELIABLE_ORDERED) }

fun echo() =
    Echo(
        Hand(),
        Counter(4).apply { title = "kills" },
        Deck(listOf(2, 3)),
        Table().apply {
            isOpen = true
            host = Name("Bo")
            guests = listOf(Table.Guest(Long.MAX_VALUE))
        },
        Table.Closed,
        floatArrayOf(0.1f),
    )

fun checkEcho(echo: Echo) =
    with(echo) {
        check(hand == Hand()) { "The hand is $hand" }
        check(hand.moves[2] === Move.Resign && closed === Table.Closed) { "An object has a second instance" }
        check(counter.score == 4 && counter.title == "kills" && deck.total == 5) { "A delegate has lost its value" }
        check(table.isOpen && table.host == Name("Bo") && table.guests == echo().table.guests) { "The table differs" }
        check(floats.contentEquals(echo().floats)) { "The array differs" }
    }

/** Nulls and `init` blocks are checked on arrival. */
fun checkForgeries() {
    val sender = factoryOf(Forged::class.java)
    val receiver = RemoteTypes(factoryOf(Profile::class.java), false)
    receiver.accept(LocalTypes.of(sender).statementSince(0))

    fun receive(forged: Forged) = PlainPacket.unwrap(receiver.decode(sender.serialize(forged), 0, 0)!!) as Profile

    check(receive(Forged()).letter.content == "hello")
    for (forged in listOf(Forged(name = null), Forged(friends = listOf(null)), Forged(gold = -1), Forged(pots = listOf(-1)))) {
        val failure = runCatching { receive(forged) }.exceptionOrNull()
        check(failure is MalformedPacketException) { "$forged gave $failure" }
    }
}
