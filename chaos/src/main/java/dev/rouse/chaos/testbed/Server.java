package dev.rouse.chaos.testbed;

import dev.rouse.rig.Ports;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** One PostgreSQL server. It is a child process, not a daemon, so that it can be signalled and cannot be left behind. */
final class Server {
    private static final List<String> SETTINGS = List.of(
            "listen_addresses=127.0.0.1",
            "unix_socket_directories=",
            "fsync=on",
            "synchronous_commit=on",
            // Silenced connections keep their backends.
            "max_connections=300",
            // Bounds crash recovery, during which no other fault is injected.
            "checkpoint_timeout=30s",
            "wal_retrieve_retry_interval=100ms",
            // The default leaves files outside the data directory when a server is killed.
            "dynamic_shared_memory_type=mmap");

    /** What the servers of a cluster share. */
    record Install(Processes processes, Path binaries, String password) {}

    private final Install install;
    private final Path data;
    private final int port;
    private Process postmaster;

    /** Starts a server on existing data, without waiting for it. */
    Server(Install install, Path data) throws IOException {
        this.install = install;
        this.data = data;
        port = Ports.free();
        postmaster = launch();
    }

    int port() {
        return port;
    }

    Path data() {
        return data;
    }

    String url(int viaPort) {
        return "jdbc:postgresql://127.0.0.1:%d/postgres?sslmode=disable&user=postgres&password=%s"
                .formatted(viaPort, install.password());
    }

    Sql connect() throws SQLException {
        return new Sql(url(port) + "&socketTimeout=90");
    }

    void awaitConnections() throws IOException, InterruptedException {
        Wait.until("the server in " + data + " takes connections", () -> {
            // After a crash a postmaster refuses to start until the last of the old backends has gone.
            if (!postmaster.isAlive()) {
                postmaster = launch();
            }
            connect().close();
            return true;
        });
    }

    /** Kills every process of the server, and starts it again. */
    void crash() throws IOException, InterruptedException {
        // Stopped first, so that it forks no backend that the kill would miss.
        Processes.signal(postmaster, "STOP");
        Processes.kill(postmaster);
        postmaster = launch();
        awaitConnections();
    }

    /** An immediate shutdown: no checkpoint, and no wait for a standby. */
    void halt() throws IOException, InterruptedException {
        if (postmaster.isAlive()) {
            Processes.signal(postmaster, "QUIT");
            postmaster.waitFor();
        }
    }

    private Process launch() throws IOException {
        List<String> command = new ArrayList<>();
        if (System.getProperty("user.name").equals("root")) {
            // PostgreSQL refuses to run as root.
            command.addAll(List.of("unshare", "-U"));
        }
        command.addAll(List.of(install.binaries().resolve("postgres").toString(), "-D", data.toString()));
        command.add("--port=" + port);
        SETTINGS.forEach(setting -> command.add("--" + setting));
        return install.processes().start(command, data.resolveSibling(data.getFileName() + ".log"));
    }
}
