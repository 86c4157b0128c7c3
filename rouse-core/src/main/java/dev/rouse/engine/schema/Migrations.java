package dev.rouse.engine.schema;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.rouse.RouseException;
import dev.rouse.engine.sql.Pool;
import dev.rouse.engine.sql.Schema;
import dev.rouse.engine.sql.Session;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.sql.SQLException;
import java.util.List;

/**
 * Brings a schema to the version that this code needs. Tables change by numbered steps. Functions and views have one
 * current text each, which is applied again after the steps.
 */
public final class Migrations {
    /** The files of each step, which lie in a folder named for its version. */
    private static final List<List<String>> STEPS =
            List.of(List.of("jobs", "keys", "limits", "workflows", "messages", "schedules", "activity"));

    private static final int VERSION = STEPS.size();
    private static final List<String> SUBJECTS = List.of(
            "checks",
            "args",
            "enqueue",
            "keys",
            "admit",
            "claim",
            "limits",
            "lines",
            "survey",
            "finish",
            "workflows",
            "rescue",
            "manage",
            "receive",
            "messages",
            "topics",
            "schedules",
            "activity",
            "monitor");

    private Migrations() {}

    /** The SQL for a database without Rouse. */
    public static String script(Schema schema) {
        return schema.apply(scriptFrom(0));
    }

    public static void migrate(Pool pool) {
        if (pool.transaction(Migrations::version) >= VERSION) {
            return; // without any lock, and without the right to create anything
        }
        pool.transaction(session -> {
            session.script("SELECT pg_advisory_xact_lock(hashtext('rouse.migrate'), 0)");
            int found = version(session);
            if (found < VERSION) {
                session.script(scriptFrom(found));
            }
            return found;
        });
    }

    /** Fails with what to run unless the schema is at least at this code's version. */
    public static void requireCurrent(Pool pool) {
        if (pool.transaction(Migrations::version) < VERSION) {
            throw new RouseException(Session.notMigrated(pool.schema()));
        }
    }

    private static int version(Session session) throws SQLException {
        // Not to_regclass, whose cache can miss a table that was created while this transaction waited for the lock.
        String exists = "SELECT 1 FROM pg_catalog.pg_tables WHERE schemaname = ? AND tablename = 'schema_version'";
        if (session.query(exists, row -> true, session.schema().name()).isEmpty()) {
            return 0;
        }
        return session.query("SELECT max(version) FROM rouse.schema_version", row -> row.int32(1))
                .getFirst();
    }

    private static String scriptFrom(int version) {
        StringBuilder script = new StringBuilder();
        for (int step = version + 1; step <= VERSION; step++) {
            for (String subject : STEPS.get(step - 1)) {
                script.append(resource("v" + step + "/" + subject)).append('\n');
            }
        }
        SUBJECTS.forEach(subject -> script.append(resource(subject)).append('\n'));
        return script + "INSERT INTO rouse.schema_version (version) VALUES (" + VERSION + ");\n";
    }

    private static String resource(String name) {
        try (InputStream sql = requireNonNull(Migrations.class.getResourceAsStream(name + ".sql"), name)) {
            return new String(sql.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
