package dev.dimension.libraries

import dev.dimension.browser.Browser
import dev.dimension.endpoint.Client
import dev.dimension.endpoint.ClientSettings
import dev.dimension.matchmaking.QueueClient
import dev.dimension.packets.DataObject
import org.teavm.jso.dom.html.HTMLDocument
import java.time.Duration
import kotlin.random.Random

/** A browser that has just started on a busy machine can stall for longer than the defaults. */
private val patience = Duration.ofSeconds(60)

private class Player<E : Any>(
    val name: String,
    val game: Game<E>,
) {
    private val settings = ClientSettings.defaults().run { withProtocol(protocol().withConnectTimeout(patience)) }
    private val client = Client(factoryOf(Echo::class.java), settings)
    private val replication = game.adapter.attach(client, game.schema).onStep(game.rules)
    private var hasEcho = false
    private var frames = 0

    init {
        val queue = QueueClient.attach(client)
        client.onRoomEntered {
            client.request(echo(), patience).thenAccept(::checkEcho).whenComplete { _, error ->
                error?.printStackTrace()
                hasEcho = error == null
            }
        }
        client
            .connect(Browser.host(), Browser.port(), DataObject().put("name", "$name ${Random.nextInt()}"))
            .thenCompose { queue.join(name) }
            .whenComplete { _, error -> error?.printStackTrace() }
    }

    fun frame() {
        replication.setInput(game.keys(fire = ++frames % 10 == 0))
        game.update(client::poll)
    }

    fun hasPlayed() = hasEcho && game.endedShots > 2 && replication.stats().predictedTicks() > 60 && hasMovedOnTheServer()

    private fun hasMovedOnTheServer() =
        game.adapter.entities().any { replication.serverState(it, game.dot).orElse(null)?.let { dot -> dot.x > SPEED } == true }
}

/** Plays each game at once. The title lists those that have worked. */
fun main() {
    checkForgeries()
    val players = games.map { (name, game) -> Player(name, game()) }
    Browser.onFrame {
        players.forEach { it.frame() }
        HTMLDocument.current().title = "Played: " + players.filter { it.hasPlayed() }.joinToString { it.name }
    }
}
