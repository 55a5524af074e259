package dev.dimension.cluster.internal.pool;

import dev.dimension.cluster.internal.sql.Sql;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The table of game servers, and the choice of one. */
final class Servers {
    /** A server as it is handed out. Only Dimension servers have a key. */
    record Row(
            String id,
            String host,
            long port,
            String credentials,
            @Nullable String key) {}

    /** Which records a request may be given: a condition on the row {@code s}, and its parameters. */
    record Filter(String condition, List<Object> values) {
        static final Filter ALL = new Filter("", List.of());
        static final Filter PLAIN = new Filter(" AND server_key IS NULL", List.of());
        static final Filter DIMENSION = new Filter(" AND server_key IS NOT NULL", List.of());

        Filter and(String more, Object... moreValues) {
            return new Filter(
                    condition + " AND " + more,
                    Stream.concat(values.stream(), Stream.of(moreValues)).toList());
        }

        private Object[] valuesAfter(Object... first) {
            return Stream.concat(Stream.of(first), values.stream()).toArray();
        }
    }

    private static final int SAMPLE_ROWS = 32;

    private Servers() {}

    static void replace(Sql sql, Row server, String mode, long slots) throws SQLException {
        sql.update(
                """
                INSERT INTO pool_servers (id, host, port, game_mode, available_slots, credentials, shuffle, offered_until)
                VALUES (?, ?, ?, ?, ?, ?, ?, ?)
                ON CONFLICT (id) DO UPDATE SET host = excluded.host, port = excluded.port,
                    game_mode = excluded.game_mode, available_slots = excluded.available_slots,
                    credentials = excluded.credentials, offered_until = excluded.offered_until,
                    server_key = NULL, lease_until = NULL
                """,
                server.id(),
                server.host(),
                server.port(),
                mode,
                slots,
                server.credentials(),
                shuffle(),
                Long.MAX_VALUE);
    }

    /** Adds slots and returns the new total, which stops at the largest number that a column holds. */
    static Optional<Long> free(Sql sql, String id, long slots) throws SQLException {
        return sql.first(row -> row.getLong(1), """
                UPDATE pool_servers
                SET available_slots = CASE WHEN available_slots > ? THEN ? ELSE available_slots + ? END
                WHERE id = ? RETURNING available_slots
                """, Long.MAX_VALUE - slots, Long.MAX_VALUE, slots, id);
    }

    /** Takes slots from a server picked at random. Empty only if none has them. */
    static Optional<Row> take(Sql sql, String mode, long slots, Filter filter) throws SQLException {
        // A round is lost only to another transaction that took those slots, so the loop ends.
        while (true) {
            Optional<String> candidate = pick(sql, mode, slots, filter);
            if (candidate.isEmpty()) {
                return Optional.empty();
            }
            Optional<Row> taken = takeFrom(sql, candidate.get(), mode, slots);
            if (taken.isPresent()) {
                return taken;
            }
        }
    }

    /** The test and the subtraction are one statement, which is why replicas cannot oversell. */
    static Optional<Row> takeFrom(Sql sql, String id, String mode, long slots) throws SQLException {
        return sql.first(Servers::read, """
                UPDATE pool_servers SET available_slots = available_slots - ?, shuffle = ?
                WHERE id = ? AND game_mode = ? AND available_slots >= ? AND offered_until > ?
                RETURNING id, host, port, credentials, server_key
                """, slots, shuffle(), id, mode, slots, sql.nowMillis());
    }

    /** The server, if it is a Dimension server whose lease has not ended. */
    static Optional<Row> live(Sql sql, String id) throws SQLException {
        return sql.first(
                Servers::read,
                "SELECT id, host, port, credentials, server_key FROM pool_servers WHERE id = ? AND lease_until > ?",
                id,
                sql.nowMillis());
    }

    /**
     * {@code ORDER BY random()} reads every row. This reads a few, from a random place in an order that is reshuffled as
     * servers are taken. If none of them fits, the pool is nearly full, and the index on slots finds what is left.
     */
    private static Optional<String> pick(Sql sql, String mode, long slots, Filter filter) throws SQLException {
        Filter fits = filter.and("available_slots >= ? AND offered_until > ?", slots, sql.nowMillis());
        // With game_mode = ? inside, PostgreSQL expects few rows of a table that it has not analysed yet, and sorts
        // them all.
        String sample = "SELECT id FROM (SELECT id, game_mode, available_slots, offered_until, server_key, shuffle"
                + " FROM pool_servers WHERE (game_mode, shuffle) >= (?, ?)"
                + " ORDER BY game_mode, shuffle LIMIT " + SAMPLE_ROWS + ") AS s"
                + " WHERE game_mode = ?" + fits.condition() + " ORDER BY shuffle LIMIT 1";
        for (long start : new long[] {shuffle(), Long.MIN_VALUE}) {
            Optional<String> found = sql.text(sample, fits.valuesAfter(mode, start, mode));
            if (found.isPresent()) {
                return found;
            }
        }
        return sql.text(
                "SELECT id FROM pool_servers AS s WHERE game_mode = ?" + fits.condition()
                        + " ORDER BY available_slots DESC LIMIT 1",
                fits.valuesAfter(mode));
    }

    static long shuffle() {
        return ThreadLocalRandom.current().nextLong();
    }

    private static Row read(ResultSet row) throws SQLException {
        return new Row(row.getString(1), row.getString(2), row.getLong(3), row.getString(4), row.getString(5));
    }
}
