package dev.rouse.relay;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import redis.clients.jedis.CommandArguments;
import redis.clients.jedis.Connection;
import redis.clients.jedis.ConnectionPool;
import redis.clients.jedis.Protocol.Command;
import redis.clients.jedis.exceptions.JedisDataException;
import redis.clients.jedis.exceptions.JedisException;

/** Sends each batch as one pipeline of XADD. An entry's id in the reply is its confirm. */
final class RedisLink implements Broker.Link {
    static final String SIZE_LIMIT = "proto-max-bulk-len";

    private final ConnectionPool pool;
    private final String stream;
    private final long maxBytes;

    RedisLink(ConnectionPool pool, String stream, long maxBytes) {
        this.pool = pool;
        this.stream = stream;
        this.maxBytes = maxBytes;
    }

    @Override
    public void send(List<Parcel> parcels) throws BrokerException {
        try (Connection connection = pool.getResource();
                Watchdog watchdog = new Watchdog(connection::forceDisconnect)) {
            try {
                readReplies(connection, write(connection, parcels));
            } catch (JedisException e) {
                throw watchdog.explain(e);
            }
        }
    }

    @Override
    public void close() {
        pool.close();
    }

    private List<Parcel> write(Connection connection, List<Parcel> parcels) {
        List<Parcel> written = new ArrayList<>(parcels.size());
        for (Parcel parcel : parcels) {
            // A write can return although its socket was cut, and Jedis would reconnect.
            if (connection.isBroken()) {
                throw new JedisException("The connection was cut");
            }
            byte[] body = parcel.body().getBytes(UTF_8);
            if (body.length > maxBytes) { // Redis would drop the connection, and not say for which
                parcel.refuse("it has %s bytes, and %s is %s".formatted(body.length, SIZE_LIMIT, maxBytes));
            } else {
                connection.sendCommand(entry(parcel.headers(), body));
                written.add(parcel);
            }
        }
        return written;
    }

    private CommandArguments entry(Map<String, String> headers, byte[] body) {
        CommandArguments command =
                new CommandArguments(Command.XADD).add(stream).add("*");
        headers.remove("rouse-body");
        headers.forEach((name, value) -> command.add(name).add(value));
        return command.add("rouse-body").add(body);
    }

    /** No error is about one entry: the server is full, read-only or loading, or the key is not ours to write. */
    private void readReplies(Connection connection, List<Parcel> written) {
        List<Object> replies = connection.getMany(written.size());
        JedisDataException error = null;
        for (int i = 0; i < replies.size(); i++) {
            if (replies.get(i) instanceof JedisDataException refusal) {
                error = refusal;
            } else {
                written.get(i).confirm();
            }
        }
        if (error != null) {
            throw error;
        }
    }
}
