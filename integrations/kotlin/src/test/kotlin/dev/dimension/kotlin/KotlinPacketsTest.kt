package dev.dimension.kotlin

import dev.dimension.core.Delivery
import dev.dimension.packets.IncompatiblePacketsException
import dev.dimension.packets.MalformedPacketException
import dev.dimension.packets.PacketFactory
import dev.dimension.packets.PlainPacket
import dev.dimension.packets.WireName
import dev.dimension.packets.internal.types.LocalTypes
import dev.dimension.packets.internal.types.RemoteTypes
import org.assertj.core.api.Assertions.assertThat
import org.assertj.core.api.Assertions.assertThatThrownBy
import org.junit.jupiter.api.Test
import kotlin.random.Random

class KotlinPacketsTest {
    @WireName("Profile")
    class Nameless

    private fun factory(type: Class<*>) = PacketFactory().apply { registerPacket(type, Delivery.RELIABLE_ORDERED) }

    private inline fun <reified T> convert(packet: Any): T {
        val sender = factory(packet.javaClass)
        val receiver = RemoteTypes(factory(T::class.java), false)
        receiver.accept(LocalTypes.of(sender).statementSince(0))
        return PlainPacket.unwrap(receiver.decode(sender.serialize(packet), 0, 0)!!) as T
    }

    @Test
    fun everyKindOfClassArrivesEqual() {
        val other = Hand(Name("Di"), Gold(0), sideBet = null, alias = Name("D"), motto = Motto(null), moves = listOf())

        assertThat(convert<Hand>(Hand())).isEqualTo(Hand())
        assertThat(convert<Hand>(other)).isEqualTo(other)
    }

    @Test
    fun anObjectArrivesAsItself() {
        assertThat(convert<Hand>(Hand()).moves[2]).isSameAs(Move.Resign)
        assertThat(convert<Move>(Move.Resign)).isSameAs(Move.Resign)
    }

    @Test
    fun eachCaseOfASealedClassIsAPacket() {
        val play = Move.Play(Suit.CUPS to 1, 4)

        assertThat(convert<Move>(play)).isEqualTo(play)
        assertThat(convert<Gold>(Gold(3))).isEqualTo(Gold(3))
    }

    @Test
    fun aPropertyThatTheSenderLacksTakesItsDefaultArgument() {
        assertThat(convert<Hand>(OlderHand(9, "older"))).isEqualTo(Hand(stake = Gold(9), motto = Motto("older")))
        assertThat(convert<OlderHand>(Hand())).isEqualTo(OlderHand(5, "onward"))
    }

    @Test
    fun aSenderThatLacksARequiredPropertyIsIncompatible() {
        assertThatThrownBy { convert<Profile>(Nameless()) }
            .isInstanceOf(IncompatiblePacketsException::class.java)
            .hasMessageContaining("Profile.name")
    }

    @Test
    fun aNullOrAValueThatKotlinForbidsIsMalformed() {
        assertThat(convert<Profile>(Forged()).letter.content).isEqualTo("hello")

        listOf(
            Forged(name = null),
            Forged(friends = null),
            Forged(friends = listOf(null)),
            Forged(best = null to 3),
            Forged(best = "cups" to null),
            Forged(letter = ForgedLetter(null)),
            Forged(gold = -1),
            Forged(pots = listOf(-1)),
            Forged(pots = listOf(null)),
        ).forEach { forged ->
            assertThatThrownBy({ convert<Profile>(forged) }, "%s", forged).isInstanceOf(MalformedPacketException::class.java)
        }
    }

    @Test
    fun aLateinitThatIsNotSetIsNotSent() {
        assertThat(convert<Greeting>(Greeting().apply { text = "hello" }).text).isEqualTo("hello")
        assertThatThrownBy { convert<Greeting>(Greeting()) }
            .isInstanceOf(IllegalArgumentException::class.java)
            .hasMessageContaining("Greeting cannot be sent")
    }

    @Test
    fun aDelegatedVarTravelsByItsAccessorsAndALazyValIsComputedAgain() {
        val counter = convert<Counter>(Counter(4).apply { title = "kills" })

        assertThat(listOf(counter.score, counter.title, counter.heard)).containsExactly(4, "kills", 1)
        assertThat(convert<Deck>(Deck(listOf(2, 3))).total).isEqualTo(5)
        assertThat(
            factory(Deck::class.java)
                .schema("Deck")
                .get()
                .fields()
                .map { it.name() },
        ).containsExactly("cards")
    }

    @Test
    fun aDelegateThatIsUnsetInANewInstanceMayHoldACollectionOrStandBesideOne() {
        val roster =
            Roster().apply {
                captain = 7
                names = listOf("Bo")
                reserves += "Cy"
            }

        assertThat(convert<Roster>(roster).run { listOf<Any>(captain) + names + reserves }).containsExactly(7, "Bo", "Cy")
    }

    @Test
    fun aDelegateThatNeedsWhatDoesNotTravelIsRefused() {
        assertThatThrownBy { factory(Secretive::class.java) }.hasMessageContaining("parameter seed").hasMessageContaining("make that a val")
    }

    @Test
    fun aPropertyThatIsComputedFromItsParameterIsNotComputedTwice() {
        assertThat(convert<Doubled>(Doubled(4)).amount).isEqualTo(8)
    }

    @Test
    fun theFuzzerReachesBothOutcomes() {
        val random = Random(1)

        assertThat((1..1000).count { KotlinFuzzer.accepts(random.nextBytes(2)) }).isBetween(50, 900)
    }
}
