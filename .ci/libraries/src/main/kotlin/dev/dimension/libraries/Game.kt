package dev.dimension.libraries

import dev.dimension.ecs.ReplicationSchema
import dev.dimension.ecs.WorldAdapter
import dev.dimension.ecs.WorldStep
import dev.dimension.endpoint.Peer
import java.util.function.Consumer

/** The same game on each ECS: a dot moves, and fires a shot that lasts for [SHOT_TICKS]. Each side has an instance. */
interface Game<E : Any> {
    val adapter: WorldAdapter<E>
    val schema: ReplicationSchema
    val dot: Class<out Dot>
    val rules: Consumer<WorldStep<E>>

    /** How many shots the ECS's own listeners have seen come and go. */
    val endedShots: Int

    fun spawn(owner: Peer)

    fun keys(fire: Boolean): Any

    /** Runs the ECS's systems, and [poll] before them or as one of them. */
    fun update(poll: () -> Unit)
}

interface Dot {
    val x: Float
}

const val SHOT_TICKS = 20
const val SPEED = 60

val games: Map<String, () -> Game<*>> = mapOf("artemis" to ::ArtemisGame, "ashley" to ::AshleyGame, "fleks" to ::FleksGame)
