package dev.rouse.chaos.testbed;

import dev.rouse.embedded.EmbeddedServer;
import dev.rouse.rig.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.UUID;

/**
 * A primary and its synchronous standby.
 *
 * <p>A failover keeps every acknowledged commit only if the standby has them all. A promoted server runs alone until
 * it has a standby of its own, and a crash or a terminated backend can leave commits that are visible but only local.
 * So {@link #awaitProtection} must come between any of those and the next promotion.
 */
public final class Cluster implements AutoCloseable {
    private final Server.Install install;
    private final Path directory;
    private int servers = 1;
    private Server primary;
    private Server standby;

    public Cluster(Processes processes, Path directory) throws IOException, SQLException, InterruptedException {
        this.directory = directory;
        Path data = directory.resolve("server-1");
        String password = UUID.randomUUID().toString();
        // The embedded server unpacks the binaries and runs initdb.
        try (EmbeddedServer first =
                        EmbeddedServer.builder().keepData(data, password).start();
                Sql sql = new Sql(first.url())) {
            Path binaries = Path.of(sql.text("SELECT setting FROM pg_config WHERE name = 'BINDIR'"));
            install = new Server.Install(processes, binaries, password);
        }
        primary = new Server(install, data);
        primary.awaitConnections();
        standby = newStandby();
    }

    /** The primary's port. */
    public int port() {
        return primary.port();
    }

    /** The JDBC URL of the primary as it is reached through {@code port}. */
    public String url(int port) {
        return primary.url(port);
    }

    public Sql connect() throws SQLException {
        return primary.connect();
    }

    public void terminateBackends() throws SQLException {
        try (Sql sql = connect()) {
            sql.execute("""
                    SELECT pg_terminate_backend(pid) FROM pg_stat_activity
                    WHERE backend_type = 'client backend' AND pid <> pg_backend_pid()""");
        }
    }

    /** Returns once the primary is back and can commit, which needs its standby. */
    public void crash() throws IOException, SQLException, InterruptedException {
        primary.crash();
        awaitProtection();
    }

    /** Halts the primary for good, and returns once its standby takes writes. */
    public void promote() throws IOException, SQLException, InterruptedException {
        Server old = primary;
        old.halt();
        primary = standby;
        try (Sql sql = connect()) {
            if (sql.number("SELECT pg_promote()::int") != 1) {
                throw new IOException("The standby in " + primary.data() + " was not promoted");
            }
        }
        Folders.delete(old.data());
    }

    /** Gives a promoted server a standby. */
    public void replaceStandby() throws IOException, SQLException, InterruptedException {
        standby = newStandby();
    }

    /** Waits until commits are synchronous and the standby has everything written so far. */
    public void awaitProtection() throws IOException, SQLException, InterruptedException {
        awaitStandby("sync");
    }

    /** Stops the servers and deletes their data. Their logs stay. */
    @Override
    public void close() throws IOException {
        try {
            for (Server server : List.of(primary, standby)) {
                server.halt();
                Folders.delete(server.data());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private Server newStandby() throws IOException, SQLException, InterruptedException {
        Path data = directory.resolve("server-" + ++servers);
        try (Sql sql = connect()) {
            sql.execute("SELECT pg_create_physical_replication_slot('standby', true)");
            BaseBackup.take(primary, data);
            Files.createFile(data.resolve("standby.signal"));
            Files.writeString(data.resolve("postgresql.auto.conf"), """
                    primary_conninfo = 'host=127.0.0.1 port=%d user=postgres password=%s'
                    primary_slot_name = 'standby'
                    """.formatted(port(), install.password()));
            Server server = new Server(install, data);
            server.awaitConnections();
            // Commits wait for the standby only once it has caught up, or they would stall meanwhile.
            awaitStandby("async");
            sql.execute("ALTER SYSTEM SET synchronous_standby_names = '*'");
            sql.execute("SELECT pg_reload_conf()");
            awaitProtection();
            return server;
        }
    }

    private void awaitStandby(String mode) throws IOException, SQLException, InterruptedException {
        try (Sql sql = connect()) {
            String caughtUp = """
                    SELECT count(*) FROM pg_stat_replication
                    WHERE state = 'streaming' AND sync_state = '%s' AND flush_lsn >= '%s'""".formatted(mode, sql.text("SELECT pg_current_wal_flush_lsn()"));
            Wait.until("the standby has caught up", () -> sql.number(caughtUp) == 1);
        }
    }
}
