package dev.rouse.cli.serve;

import static java.util.Objects.requireNonNullElse;

import dev.rouse.Rouse;
import dev.rouse.dashboard.Access;
import dev.rouse.dashboard.Dashboard;
import jakarta.servlet.DispatcherType;
import java.io.IOException;
import java.net.InetAddress;
import java.util.EnumSet;
import java.util.List;
import org.eclipse.jetty.ee11.servlet.ServletContextHandler;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.HostPort;

/** The dashboard and the metrics on a server of their own, behind a {@link Gate}. */
public final class DashboardServer implements AutoCloseable {
    static final String LOOPBACK = "127.0.0.1";

    private final Server server = new Server();
    private final Token token = Token.choose();
    private final InetAddress host;

    /**
     * Starts to serve.
     *
     * @param port 0 for a free one
     * @param hostNames what requests may call it, besides localhost and IP addresses
     */
    DashboardServer(Rouse rouse, Access access, InetAddress host, int port, List<String> hostNames) throws IOException {
        if (port < 0 || port > 65_535) {
            throw new IllegalArgumentException("The dashboard's port must be from 1 to 65535, but is " + port);
        }
        this.host = host;
        server.addConnector(connector(port));
        server.setHandler(pages(rouse, access, new Gate(token, hostNames)));
        try {
            server.start();
        } catch (Exception e) {
            close();
            String reason = requireNonNullElse(e.getCause(), e).getMessage();
            throw new IOException(
                    "Cannot serve the dashboard on %s:%s: %s".formatted(host.getHostAddress(), port, reason), e);
        }
    }

    /** Starts to serve an operator on loopback. */
    public static DashboardServer onLoopback(Rouse rouse, int port) throws IOException {
        return new DashboardServer(rouse, Access.OPERATOR, InetAddress.ofLiteral(LOOPBACK), port, List.of());
    }

    /** With the token. */
    public String address() {
        String name = host.isAnyLocalAddress() ? LOOPBACK : HostPort.normalizeHost(host.getHostAddress());
        return "http://%s:%s/?token=%s"
                .formatted(name, ((ServerConnector) server.getConnectors()[0]).getLocalPort(), token);
    }

    @Override
    public void close() throws IOException {
        try {
            server.stop();
        } catch (Exception e) {
            throw new IOException("Cannot stop the dashboard: " + e.getMessage(), e);
        }
    }

    private ServerConnector connector(int port) {
        HttpConfiguration http = new HttpConfiguration();
        http.setSendServerVersion(false);
        ServerConnector connector = new ServerConnector(server, new HttpConnectionFactory(http));
        connector.setHost(host.getHostAddress());
        connector.setPort(port);
        return connector;
    }

    private static ServletContextHandler pages(Rouse rouse, Access access, Gate gate) {
        ServletContextHandler pages = new ServletContextHandler();
        pages.addFilter(gate, "/*", EnumSet.of(DispatcherType.REQUEST));
        pages.addServlet(new MetricsServlet(rouse), MetricsServlet.PATH).setInitOrder(0);
        pages.addServlet(Dashboard.builder(rouse).access(_ -> access).build(), "/*");
        return pages;
    }
}
