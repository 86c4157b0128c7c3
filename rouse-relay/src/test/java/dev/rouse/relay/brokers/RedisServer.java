package dev.rouse.relay.brokers;

import static dev.rouse.rig.Ports.LOOPBACK;

import dev.rouse.rig.Folders;
import dev.rouse.rig.Ports;
import dev.rouse.rig.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import redis.clients.jedis.DefaultJedisClientConfig;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.exceptions.JedisDataException;

/** The installed {@code redis-server}, with an append-only file. {@link #stop} kills it. */
public final class RedisServer implements BrokerServer {
    private final Path folder = Files.createTempDirectory("redis");
    private final int port = Ports.free();
    private final String password = UUID.randomUUID().toString();
    private Program program;

    public RedisServer() throws IOException, InterruptedException {
        Files.writeString(folder.resolve("redis.conf"), """
                bind %s
                port %s
                requirepass %s
                appendonly yes
                save ""
                """.formatted(LOOPBACK, port, password));
        start();
    }

    public static boolean isInstalled() {
        return Programs.find("redis-server").isPresent();
    }

    public Jedis client() {
        return new Jedis(
                new HostAndPort(LOOPBACK, port),
                DefaultJedisClientConfig.builder()
                        .serverDefaultProtocol()
                        .password(password)
                        .build());
    }

    /** Makes it hang with its sockets open, or go on. */
    public void freeze(boolean frozen) throws IOException, InterruptedException {
        program.signal(frozen ? "STOP" : "CONT");
    }

    @Override
    public String create(String name) {
        return "redis://:%s@%s:%s/%s".formatted(password, LOOPBACK, port, name);
    }

    @Override
    public List<Received> read(String name) {
        try (Jedis redis = client()) {
            return redis.xrange(name, "-", "+").stream()
                    .map(entry -> {
                        Map<String, String> fields = new HashMap<>(entry.getFields());
                        return new Received(fields.remove("rouse-body"), fields);
                    })
                    .toList();
        }
    }

    @Override
    public void stop() {
        program.kill();
    }

    @Override
    public void start() throws IOException, InterruptedException {
        program = new Program(folder, port, Map.of(), "redis-server", "./redis.conf");
        while (isLoading()) {
            Thread.sleep(20);
        }
    }

    @Override
    public void close() {
        stop();
        Folders.delete(folder);
    }

    private boolean isLoading() {
        try (Jedis redis = client()) {
            return redis.info("persistence").contains("\nloading:1");
        } catch (JedisDataException e) {
            if (e.getMessage().startsWith("LOADING")) {
                return true;
            }
            throw e;
        }
    }
}
