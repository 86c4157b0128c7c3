package dev.rouse.cli.serve;

import dev.rouse.cli.database.Database;
import dev.rouse.cli.database.DatabaseOptions;
import dev.rouse.cli.terminal.Exit;
import dev.rouse.cli.terminal.Interruption;
import dev.rouse.cli.terminal.Terminal;
import dev.rouse.dashboard.Access;
import java.io.IOException;
import java.net.InetAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "dashboard",
        description = {
            "Serves the dashboard, and Prometheus metrics at /metrics.",
            "It prints its address with a new token, or uses the one in " + Token.VARIABLE
                    + ". A scraper sends as a bearer the one in " + Token.METRICS_VARIABLE
                    + ", which opens nothing else."
        },
        footer = """
                %nExamples:
                  rouse dashboard
                  rouse dashboard --read-only --host 0.0.0.0 --port 8080 --allow-host jobs.lan""")
public final class DashboardCommand implements Callable<Integer> {
    @Mixin
    private DatabaseOptions options = new DatabaseOptions();

    @Option(names = "--port", paramLabel = "N", description = "Default: a free one.")
    private int port;

    @Option(names = "--host", paramLabel = "ADDRESS", description = "What it binds to. Default: ${DEFAULT-VALUE}.")
    private String host = DashboardServer.LOOPBACK;

    @Option(
            names = "--allow-host",
            paramLabel = "NAME",
            description = "A name that it goes by, besides localhost and IP addresses. It may be repeated.")
    private List<String> hostNames = new ArrayList<>();

    @Option(names = "--read-only", description = "Shows everything, and changes nothing.")
    private boolean readOnly;

    @Override
    public Integer call() throws IOException, InterruptedException {
        System.setProperty("org.slf4j.simpleLogger.log.dev.rouse", "info");
        Interruption.expect();
        InetAddress address = InetAddress.getByName(host);
        hostNames.add(host);
        Access access = readOnly ? Access.VIEWER : Access.OPERATOR;
        try (Database database = options.open()) {
            database.rouse().monitor().workers(); // stops here if the schema is missing
            try (DashboardServer server = new DashboardServer(database.rouse(), access, address, port, hostNames)) {
                if (!address.isLoopbackAddress()) {
                    Terminal.note(
                            "Other machines can reach this, over plain HTTP. Keep it behind TLS or on a private network.");
                }
                System.out.println("The dashboard is at " + server.address());
                new CountDownLatch(1).await();
            }
        }
        return Exit.DONE;
    }
}
