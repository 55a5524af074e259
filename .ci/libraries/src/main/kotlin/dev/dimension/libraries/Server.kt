package dev.dimension.libraries

import dev.dimension.endpoint.Admission
import dev.dimension.endpoint.Peer
import dev.dimension.endpoint.Room
import dev.dimension.endpoint.RoomPolicy
import dev.dimension.endpoint.Server
import dev.dimension.matchmaking.MatchSeats
import dev.dimension.matchmaking.Matchmaking
import dev.dimension.matchmaking.MatchmakingSettings
import dev.dimension.matchmaking.QueueMode
import dev.dimension.web.WebServer
import dev.dimension.web.WebSettings
import java.net.InetAddress
import java.net.InetSocketAddress
import java.nio.file.Path
import java.util.concurrent.CompletableFuture

class Match<E : Any>(
    private val game: Game<E>,
) : Room() {
    override fun onCreate() {
        MatchSeats.attach(this)
        game.adapter.attach(this, game.schema).onStep(game.rules)
        respondTo(Echo::class.java) { _, echo -> echo.also(::checkEcho) }
    }

    override fun onJoin(peer: Peer) = game.spawn(peer)

    override fun onTick(tick: Long) = game.update {}
}

/** Takes the port and the folder of pages, and runs until its input ends. */
fun main(args: Array<String>) {
    Server(factoryOf(Echo::class.java)).use { server ->
        server.authenticate { CompletableFuture.completedFuture(Admission.accept().withIdentity(it.request().getString("name"))) }
        var settings = MatchmakingSettings.defaults()
        for ((name, game) in games) {
            server.defineRoom(name, { Match(game()) }, RoomPolicy.defaults().serverOnly())
            settings = settings.withMode(QueueMode.of(name, name, 1, 1))
        }
        Matchmaking.attach(server, settings)
        server.start(listOf(InetSocketAddress(InetAddress.getLoopbackAddress(), args[0].toInt())))
        WebServer.start(server, WebSettings.defaults().withPages(Path.of(args[1])))
        println("Ready")
        System.`in`.read()
    }
}
