package dev.dimension.cluster.internal.sql;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.SQLException;
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.FlywayException;
import org.flywaydb.core.api.callback.Callback;
import org.flywaydb.core.api.callback.Context;
import org.flywaydb.core.api.callback.Event;
import org.jspecify.annotations.Nullable;

/** Brings one role's tables to the current format. */
final class Migrations {
    private static final Object IN_THIS_PROCESS = new Object();

    private Migrations() {}

    static void run(DataSource source, Role role, @Nullable Path sqliteFile) throws SQLException {
        for (String tables : role.tableSets()) {
            run(source, role, tables, sqliteFile);
        }
    }

    private static void run(DataSource source, Role role, String tables, @Nullable Path sqliteFile)
            throws SQLException {
        var configuration = Flyway.configure(Migrations.class.getClassLoader())
                .dataSource(source)
                .table(tables + "_history")
                .locations("classpath:dev/dimension/cluster/migrations/" + tables)
                .failOnMissingLocations(true)
                // Other sets' tables make a schema look unmanaged to Flyway.
                .baselineOnMigrate(sqliteFile != null || !tables.equals(role.prefix()))
                .baselineVersion("0")
                // By default tables of a later release are let through, to be misread.
                .ignoreMigrationPatterns(new String[0]);
        try {
            if (sqliteFile == null) {
                configuration
                        .schemas(role.schema())
                        .callbacks(new InSchema(role.schema()))
                        .load()
                        .migrate();
                return;
            }
            // Flyway takes no lock on SQLite.
            synchronized (IN_THIS_PROCESS) {
                var lockFile = Path.of(sqliteFile + ".lock");
                try (var lock = FileChannel.open(lockFile, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
                    lock.lock();
                    configuration.load().migrate();
                }
            }
        } catch (FlywayException e) {
            for (Throwable cause = e; cause != null; cause = cause.getCause()) {
                if (cause instanceof SQLException sql) {
                    throw sql;
                }
            }
            throw new IllegalStateException(
                    "The " + tables + " tables are not in a format that this release knows: " + e.getMessage(), e);
        } catch (IOException e) {
            throw new IllegalStateException("Cannot write beside " + sqliteFile + ": " + e, e);
        }
    }

    /**
     * Flyway sets the session's search path only if another session's differed, and behind a pooler would leave it for
     * the next client. This sets it for each migration's transaction, and takes Flyway's back.
     */
    private record InSchema(String schema) implements Callback {
        @Override
        public boolean supports(Event event, Context context) {
            return event == Event.BEFORE_EACH_MIGRATE;
        }

        @Override
        public boolean canHandleInTransaction(Event event, Context context) {
            return true;
        }

        @Override
        public void handle(Event event, Context context) {
            try (var statement = context.getConnection().createStatement()) {
                statement.execute("RESET search_path; SET LOCAL search_path = " + schema);
            } catch (SQLException e) {
                throw new FlywayException(e);
            }
        }

        @Override
        public String getCallbackName() {
            return "in schema";
        }
    }
}
