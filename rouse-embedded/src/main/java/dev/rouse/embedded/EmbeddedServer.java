package dev.rouse.embedded;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.net.BindException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A PostgreSQL server that listens on loopback only and asks for a password. Closing it stops the server. */
public final class EmbeddedServer implements AutoCloseable {
    private final EmbeddedPostgres postgres;
    private final String password;

    private EmbeddedServer(EmbeddedPostgres postgres, String password) {
        this.postgres = postgres;
        this.password = password;
    }

    /** By default the server is durable, takes a free port, and its data is deleted when it closes. */
    public static Builder builder() {
        return new Builder();
    }

    /** The JDBC URL of the database {@code postgres}, with the superuser's name and password. */
    public String url() {
        return url("postgres");
    }

    /** The JDBC URL of a database on this server, with the superuser's name and password. */
    public String url(String database) {
        return "jdbc:postgresql://127.0.0.1:%s/%s?user=postgres&password=%s".formatted(port(), database, password);
    }

    public int port() {
        return postgres.getPort();
    }

    @Override
    public void close() throws IOException {
        postgres.close();
    }

    /** The settings of a server that has not started yet. */
    public static final class Builder {
        // The library turns the first two off, which would flatter every measurement and lose data in a crash.
        private final Map<String, String> settings = new LinkedHashMap<>(Map.of(
                "fsync", "on",
                "synchronous_commit", "on",
                "listen_addresses", "127.0.0.1",
                "unix_socket_directories", ""));
        private String password = UUID.randomUUID().toString();
        private @Nullable Path directory;
        private int port;
        private boolean closeOnExit = true;

        private Builder() {}

        /** Keeps the data in {@code directory} across restarts, which must all give the same URL-safe password. A server that still runs there, because its JVM was killed, is stopped first. */
        public Builder keepData(Path directory, String password) {
            this.directory = directory;
            this.password = password;
            return this;
        }

        public Builder port(int port) {
            this.port = port;
            return this;
        }

        /** Whether the JVM's shutdown stops the server, as it does by default, maybe before its clients are done. */
        public Builder closeOnExit(boolean closeOnExit) {
            this.closeOnExit = closeOnExit;
            return this;
        }

        /** Sets a server parameter, such as {@code shared_buffers}. */
        public Builder setting(String name, String value) {
            settings.put(name, value);
            return this;
        }

        /** The library would wait a minute for a server that cannot bind. */
        private int freePort() throws IOException {
            try (ServerSocket socket = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
                return socket.getLocalPort();
            } catch (BindException e) {
                throw new IOException("The port " + port + " is taken. Choose another.", e);
            }
        }

        /** Starts the server and returns once it takes connections. */
        public EmbeddedServer start() throws IOException {
            Path passwordFile = Files.writeString(Files.createTempFile("rouse-", ".password"), password);
            // Left alone, the library would log each line of the server's at INFO. They matter only if the start fails.
            File output = Files.createTempFile("rouse-", ".log").toFile();
            try {
                EmbeddedPostgres.Builder builder = EmbeddedPostgres.builder()
                        .setRegisterShutdownHook(closeOnExit)
                        .setOutputRedirector(Redirect.appendTo(output))
                        .setPGStartupWait(Duration.ofMinutes(1))
                        .setConnectConfig("password", password)
                        // The library hands its "locale" options to initdb as they are.
                        .setLocaleConfig("auth", "scram-sha-256")
                        .setLocaleConfig("pwfile", passwordFile.toString());
                settings.forEach(builder::setServerConfig);
                if (directory != null) {
                    Orphan.stopIn(directory);
                    builder.setDataDirectory(directory).setCleanDataDirectory(false);
                }
                return new EmbeddedServer(builder.setPort(freePort()).start(), password);
            } catch (IOException | IllegalStateException e) {
                String said = new String(Files.readAllBytes(output.toPath()), UTF_8).strip();
                throw new IOException((e.getMessage() + "\n" + said).strip(), e);
            } finally {
                Files.delete(passwordFile);
                if (!output.delete()) { // Windows keeps a file that is open
                    output.deleteOnExit();
                }
            }
        }
    }
}
