package dev.dimension.cluster.internal.sql;

import java.util.List;
import java.util.Locale;

/** A part of the cluster. Each has its own tables, migrations and, on PostgreSQL, schema. */
public enum Role {
    POOL,
    LOGIN,
    WORLD,
    ZONE;

    /** What the names of this role's tables start with. */
    public String prefix() {
        return name().toLowerCase(Locale.ROOT);
    }

    /**
     * The sets of tables, each with its own migrations and history. A release does not look at a set that came after it, so
     * it can still start where a later one has only added a set.
     */
    List<String> tableSets() {
        return this == POOL ? List.of(prefix(), "pool_queue") : List.of(prefix());
    }

    public String schema() {
        return "dimension_" + prefix();
    }
}
