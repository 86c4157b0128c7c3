package dev.rouse.rig;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;

/** Ports on loopback, and in JDBC URLs. */
public final class Ports {
    public static final String LOOPBACK = "127.0.0.1";

    private Ports() {}

    public static int free() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    public static int of(String jdbcUrl) {
        return URI.create(jdbcUrl.substring("jdbc:".length())).getPort();
    }

    static String replace(String jdbcUrl, int port) {
        return jdbcUrl.replaceFirst(":\\d+/", ":" + port + "/");
    }
}
