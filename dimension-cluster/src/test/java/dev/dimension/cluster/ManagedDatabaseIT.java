package dev.dimension.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.dimension.cluster.internal.sql.Database;
import dev.dimension.cluster.internal.sql.Role;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** PostgreSQL as hosting companies offer it: with no superuser, and behind a pooler. */
class ManagedDatabaseIT {
    @ParameterizedTest
    @ValueSource(strings = {"INHERIT", "NOINHERIT"})
    void theOwnerOfTheDatabaseCanMakeTheRoles(String inheritance) throws Exception {
        String name = "managed_" + UUID.randomUUID().toString().replace("-", "");
        String superuser = Services.variable("DATABASE") + "?user=postgres";
        Services.execute(superuser, "CREATE ROLE " + name + " LOGIN CREATEROLE " + inheritance);
        Services.execute(superuser, "CREATE DATABASE " + name + " OWNER " + name);
        Services.execute(superuser, "REVOKE ALL ON DATABASE " + name + " FROM PUBLIC");
        String url = Services.variable("DATABASE").replaceFirst("[^/]*$", name) + "?user=" + name;
        // Roles belong to the whole server, which has the usual ones already.
        String script = Files.readString(Services.ROOT.resolve("dimension-cluster/roles.sql"))
                .replace("dimension_", name + "_");

        Services.execute(url, script);
        Services.execute(url, script);

        Services.execute(url + "_login", "CREATE TABLE " + name + "_login.secrets (id int)");
        assertThatThrownBy(() -> Services.execute(url + "_pool", "SELECT * FROM " + name + "_login.secrets"))
                .hasMessageContaining("permission denied for schema");
    }

    @Test
    void replicasThatStartTogetherOnTheFirstReleasesTablesAddTheQueuesOnce() throws Exception {
        String url = Services.newDatabase();
        Services.execute(
                url.replace("user=dimension_", "user=postgres"), new String(FormatTest.fixture("format-1.sql"), UTF_8));
        Callable<Long> replica = () -> {
            try (var database = new Database(url + "pool", Role.POOL, System::currentTimeMillis)) {
                return database.transact(
                        sql -> sql.number(
                                "SELECT COUNT(*) FROM pool_history p, pool_queue_history q WHERE p.type = 'SQL' AND q.type = 'SQL'"));
            }
        };
        ExecutorService threads = Executors.newCachedThreadPool();
        try {
            for (Future<Long> migrations : threads.invokeAll(Collections.nCopies(4, replica))) {
                assertThat(migrations.get()).isEqualTo(1);
            }
        } finally {
            threads.shutdown();
        }
    }

    /** One user for all parts, whose default schema is none of theirs. */
    @Test
    void behindPgBouncerEachPartKeepsToItsSchemaAndLeavesTheSessionsAsTheyWere() throws Exception {
        String port = System.getenv("POOLER_PORT");
        assumeTrue(port != null, "PgBouncer is absent");
        String url = Services.newDatabase()
                .replaceFirst(":[0-9]+/", ":" + port + "/")
                .replaceFirst("dimension_$", "postgres");
        Services.control("start", "pooler");
        try {
            assertThat(searchPaths(url)).containsOnly("\"$user\", public");
            for (Role role : Role.values()) {
                try (var database = new Database(url, role, System::currentTimeMillis)) {
                    for (int i = 0; i < 30; i++) {
                        long applied = database.transact(sql -> sql.number(
                                "SELECT COUNT(*) FROM " + role.prefix() + "_history WHERE version IS NOT NULL"));
                        assertThat(applied).isPositive();
                    }
                    List<String> schemas = database.transact(sql -> sql.list(
                            row -> row.getString(1),
                            "SELECT schemaname FROM pg_tables WHERE tablename LIKE ?",
                            role.prefix() + "\\_%"));
                    assertThat(schemas).hasSizeGreaterThan(1).containsOnly(role.schema());
                }
            }
            assertThat(searchPaths(url)).containsOnly("\"$user\", public");
        } finally {
            Services.control("stop", "pooler");
        }
    }

    /** Holds seven transactions open at once, so that the pooler has that many sessions, and shows each. */
    private static List<String> searchPaths(String url) throws SQLException {
        var connections = new ArrayList<Connection>();
        var paths = new ArrayList<String>();
        for (int i = 0; i < 7; i++) {
            Connection connection = DriverManager.getConnection(url + "&prepareThreshold=0");
            connections.add(connection);
            connection.setAutoCommit(false);
            try (var statement = connection.createStatement();
                    var row = statement.executeQuery("SHOW search_path")) {
                row.next();
                paths.add(row.getString(1));
            }
        }
        for (Connection connection : connections) {
            connection.commit();
            connection.close();
        }
        return paths;
    }

    @Test
    void aTransactionThatTheServerEndedAsIdleIsRunAgain() throws Exception {
        String url = Services.newDatabase() + "zone";
        var runs = new AtomicInteger();
        try (var database = new Database(url, Role.ZONE, System::currentTimeMillis);
                var observer = new Database(url, Role.ZONE, System::currentTimeMillis)) {
            long rows = database.transact(sql -> {
                sql.update("INSERT INTO zone_variables (world, name, data) VALUES ('w', 'n', '')");
                if (runs.incrementAndGet() == 1) {
                    long session = sql.number(
                            "SELECT pg_backend_pid(), set_config('idle_in_transaction_session_timeout', '1', true)");
                    while (observer.transact(other ->
                                    other.number("SELECT COUNT(*) FROM pg_stat_activity WHERE pid = ?", session))
                            > 0) {
                        Thread.onSpinWait();
                    }
                }
                return sql.number("SELECT COUNT(*) FROM zone_variables");
            });

            assertThat(rows).isEqualTo(1);
            assertThat(runs).hasValue(2);
        }
    }
}
