package dev.dimension.kotlin

import dev.dimension.ecs.Quantized
import dev.dimension.packets.APacket
import dev.dimension.packets.RequestFor
import dev.dimension.packets.WireName
import kotlin.properties.Delegates
import kotlin.time.Duration
import kotlin.time.Duration.Companion.seconds

@JvmInline
value class Gold(
    val coins: Int,
) {
    init {
        require(coins >= 0)
    }
}

@JvmInline
value class Purse(
    val gold: Gold,
)

@JvmInline
value class Name(
    val text: String,
)

@JvmInline
value class Motto(
    val text: String?,
)

enum class Suit { CUPS, SWORDS }

sealed class Move(
    open val turn: Int,
) {
    data class Play(
        val card: Pair<Suit, Int>,
        override val turn: Int,
    ) : Move(turn)

    data object Pass : Move(0)

    object Resign : Move(-1)
}

sealed interface Outcome<out T> {
    data class Won<T>(
        val prize: T,
    ) : Outcome<T>

    data object Lost : Outcome<Nothing>

    @JvmInline
    value class Drawn(
        val rounds: Int,
    ) : Outcome<Nothing>
}

data class Hand(
    val owner: Name = Name("Ada"),
    val stake: Gold = Gold(5),
    val purse: Purse = Purse(Gold(7)),
    val sideBet: Gold? = Gold(1),
    val alias: Name? = null,
    val pots: List<Gold> = listOf(Gold(1), Gold(2)),
    val seats: Map<Name, Suit?> = mapOf(Name("Bo") to null, Name("Cy") to Suit.CUPS),
    val motto: Motto = Motto("onward"),
    val mottos: List<Motto?> = listOf(Motto(null), null, Motto("again")),
    val moves: List<Move> = listOf(Move.Play(Suit.SWORDS to 3, 1), Move.Pass, Move.Resign),
    val outcomes: List<Outcome<String>> = listOf(Outcome.Won("cup"), Outcome.Lost, Outcome.Drawn(2)),
    val triple: Triple<Int, String?, Set<Char>> = Triple(1, null, setOf('a')),
    val seed: UInt = UInt.MAX_VALUE,
    val clock: Duration = 90.seconds,
    val range: IntRange = 2..9,
    val discards: ArrayDeque<Int> = ArrayDeque(listOf(4, 5)),
)

abstract class Box<T>(
    val content: T,
)

class Letter(
    content: String,
) : Box<String>(content)

data class Profile(
    val name: String,
    val friends: List<String>,
    val best: Pair<String, Int>,
    val letter: Letter,
    val note: String?,
    val gold: Gold,
    val pots: List<Gold>,
)

/** What a client that is not ours may send as a [Profile]. */
@WireName("Profile")
data class Forged(
    val name: String? = "Ada",
    val friends: List<String?>? = listOf("Bo"),
    val best: Pair<String?, Int?> = "cups" to 3,
    val letter: ForgedLetter = ForgedLetter("hello"),
    val note: String? = null,
    val gold: Int = 1,
    val pots: List<Int?> = listOf(1),
)

data class ForgedLetter(
    val content: String?,
)

@WireName("Hand")
data class OlderHand(
    val stake: Int,
    val motto: String?,
)

class Counter(
    start: Int,
) {
    var score by Delegates.observable(start) { _, _, _ -> heard++ }
    var title: String by Delegates.notNull()

    @Transient
    var heard = 0
}

class Roster {
    var captain: Int by Delegates.notNull()
    var names: List<String> by Delegates.notNull()
    val reserves = mutableListOf<String>()
}

class Deck(
    val cards: List<Int>,
) {
    val total by lazy { cards.sum() }
}

class Secretive(
    seed: Int,
) {
    val shuffled by lazy { seed * 31 }
}

class Doubled(
    amount: Int,
) {
    val amount: Int = 2 * amount
}

class Greeting : APacket() {
    lateinit var text: String
}

data class Deal(
    val cards: Int,
) : RequestFor<Hand>

data object Ready : RequestFor<Unit>

data class Chip(
    @Quantized(step = 0.5) var x: Float,
    var worth: Gold = Gold(1),
    val last: Move = Move.Pass,
) {
    @Transient
    var sprite: String? = null
}

data class Seat(
    val owner: Name,
    val best: Pair<Suit, Gold>,
    val chip: Chip,
)

data object Dealer

class Lamp {
    var brightness by Delegates.observable(0) { _, _, now -> history += now }

    @Transient
    val history = mutableListOf<Int>()
}
