package dev.rouse.relay.brokers;

import static dev.rouse.rig.Ports.LOOPBACK;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import dev.rouse.rig.Folders;
import dev.rouse.rig.Ports;
import dev.rouse.rig.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeoutException;

/** The installed {@code rabbitmq-server}, with an epmd of its own. {@link #stop} kills it. */
public final class RabbitServer implements BrokerServer {
    public static final int MAX_MESSAGE_BYTES = 1 << 20;

    private final Path folder = Files.createTempDirectory("rabbitmq");
    private final int port = Ports.free();
    private final int epmdPort = Ports.free();
    private final String password = UUID.randomUUID().toString();
    private final Program epmd;
    private Program node;

    public RabbitServer() throws IOException, InterruptedException {
        Files.writeString(folder.resolve("plugins"), "[].");
        Files.writeString(folder.resolve("rabbitmq.conf"), """
                listeners.tcp.default = %s:%s
                default_user = rouse
                default_pass = %s
                max_message_size = %s
                frame_max = 32768
                """.formatted(LOOPBACK, port, password, MAX_MESSAGE_BYTES));
        epmd = new Program(folder, epmdPort, Map.of(), "epmd", "-address", LOOPBACK, "-port", "" + epmdPort);
        try {
            start();
        } catch (IOException e) {
            epmd.kill();
            throw e;
        }
    }

    public static boolean isInstalled() {
        return Programs.find("rabbitmq-server").isPresent();
    }

    public Connection client() throws IOException, TimeoutException {
        ConnectionFactory factory = new ConnectionFactory();
        factory.setHost(LOOPBACK);
        factory.setPort(port);
        factory.setUsername("rouse");
        factory.setPassword(password);
        factory.setAutomaticRecoveryEnabled(false);
        return factory.newConnection();
    }

    /** The relay's URL with these options. */
    public String url(String options) {
        return "amqp://rouse:%s@%s:%s/?%s".formatted(password, LOOPBACK, port, options);
    }

    @Override
    public String create(String name) throws IOException, TimeoutException {
        try (Connection connection = client()) {
            connection.createChannel().queueDeclare(name, true, false, false, Map.of());
        }
        return url("queue=" + name);
    }

    /** A kill soon after a declaration can make RabbitMQ forget the queue, but not once it has shut down in order. */
    @Override
    public String createToOutlastKill(String name) throws IOException, TimeoutException, InterruptedException {
        String url = create(name);
        node.end();
        start();
        return url;
    }

    @Override
    public List<Received> read(String name) throws IOException, TimeoutException, InterruptedException {
        try (Connection connection = client()) {
            Channel channel = connection.createChannel();
            long count = channel.messageCount(name);
            BlockingQueue<Received> arriving = new LinkedBlockingQueue<>();
            channel.basicConsume(
                    name,
                    true,
                    (tag, message) -> {
                        Map<String, String> headers = new HashMap<>();
                        message.getProperties()
                                .getHeaders()
                                .forEach((key, value) -> headers.put(key, value.toString()));
                        arriving.add(new Received(new String(message.getBody(), UTF_8), headers));
                    },
                    tag -> {});
            List<Received> received = new ArrayList<>();
            while (received.size() < count) {
                received.add(arriving.take());
            }
            return received;
        }
    }

    @Override
    public void stop() {
        node.kill();
    }

    @Override
    public void start() throws IOException, InterruptedException {
        Map<String, String> environment = new HashMap<>();
        environment.put("HOME", folder.toString()); // for Erlang's cookie
        environment.put("ERL_EPMD_ADDRESS", LOOPBACK);
        environment.put("ERL_EPMD_PORT", "" + epmdPort);
        // These reach the helper nodes that RabbitMQ starts, too.
        environment.put("ERL_AFLAGS", "-start_epmd false -kernel inet_dist_use_interface {127,0,0,1}");
        // A node that is named from the outset skips a test of its port on all interfaces. No scheduler spins.
        environment.put(
                "RABBITMQ_SERVER_ADDITIONAL_ERL_ARGS",
                "-sname rouse@localhost +sbwt none +sbwtdcpu none +sbwtdio none");
        environment.put("RABBITMQ_NODENAME", "rouse@localhost");
        environment.put("RABBITMQ_CONF_ENV_FILE", folder.resolve("none").toString());
        environment.put(
                "RABBITMQ_ADVANCED_CONFIG_FILE", folder.resolve("none.config").toString());
        environment.put("RABBITMQ_CONFIG_FILE", folder.resolve("rabbitmq.conf").toString());
        environment.put(
                "RABBITMQ_ENABLED_PLUGINS_FILE", folder.resolve("plugins").toString());
        environment.put("RABBITMQ_MNESIA_BASE", folder.resolve("data").toString());
        environment.put("RABBITMQ_LOG_BASE", folder.resolve("log").toString());
        node = new Program(folder, port, environment, "rabbitmq-server");
    }

    @Override
    public void close() {
        stop();
        epmd.kill();
        Folders.delete(folder);
    }
}
