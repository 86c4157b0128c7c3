package dev.rouse.relay;

import static dev.rouse.relay.RedisLink.SIZE_LIMIT;

import java.util.Optional;
import java.util.function.Function;
import redis.clients.jedis.ConnectionPool;
import redis.clients.jedis.ConnectionPoolConfig;
import redis.clients.jedis.DefaultJedisClientConfig;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.JedisClientConfig;
import redis.clients.jedis.SslOptions;
import redis.clients.jedis.exceptions.JedisAccessControlException;
import redis.clients.jedis.exceptions.JedisDataException;
import redis.clients.jedis.exceptions.JedisException;

/** A Redis stream, and how to reach its server. */
final class RedisBroker implements Broker {
    private final HostAndPort address;
    private final JedisClientConfig config;
    private final String stream;

    RedisBroker(BrokerUrl url) {
        url.allowOptions("db");
        url.require(!url.path().isEmpty(), "must end in the name of a stream: redis://HOST:PORT/STREAM");
        url.require(url.option("db").matches("\\d{0,5}"), "must have a number as its db");
        url.require(url.user().isEmpty() || !url.password().isEmpty(), "needs USER:PASSWORD@, or :PASSWORD@");
        stream = url.path();
        address = new HostAndPort(url.onlyHost().name(), url.onlyHost().portOr(6379));
        config = DefaultJedisClientConfig.builder()
                .user(url.user().isEmpty() ? null : url.user())
                .password(url.password().isEmpty() ? null : url.password())
                .database(Integer.parseInt("0" + url.option("db")))
                .sslOptions(url.scheme().equals("rediss") ? SslOptions.defaults() : null)
                .serverDefaultProtocol()
                .connectionTimeoutMillis((int) CONNECT_TIMEOUT.toMillis())
                .socketTimeoutMillis((int) CONNECT_TIMEOUT.toMillis())
                .build();
    }

    @Override
    public int batchSize() {
        return 1_000;
    }

    @Override
    public int concurrency() {
        return 3;
    }

    @Override
    public Link connect() throws BrokerException {
        try (Jedis redis = new Jedis(address, config)) {
            String type = ifAllowed(redis, asked -> asked.type(stream)).orElse("none");
            if (!type.equals("stream") && !type.equals("none")) {
                throw BrokerException.wrongUrl("that key holds a " + type + ", not a stream; name another");
            }
            long maxBytes = ifAllowed(
                            redis, asked -> asked.configGet(SIZE_LIMIT).get(SIZE_LIMIT))
                    .map(Long::parseLong)
                    .orElse(Long.MAX_VALUE);
            return new RedisLink(pool(), stream, maxBytes);
        } catch (JedisException e) {
            throw String.valueOf(e.getMessage()).matches("ERR (DB index|AUTH).*")
                    ? BrokerException.of(e, JedisException.class)
                    : BrokerException.of(e, JedisAccessControlException.class);
        }
    }

    private ConnectionPool pool() {
        ConnectionPoolConfig settings = new ConnectionPoolConfig(); // it tests and retires idle connections
        settings.setJmxEnabled(false);
        return new ConnectionPool(address, config, settings);
    }

    /** The user may be allowed XADD alone, and hosted servers remove CONFIG. */
    private static Optional<String> ifAllowed(Jedis redis, Function<Jedis, String> question) {
        try {
            return Optional.ofNullable(question.apply(redis));
        } catch (JedisDataException e) {
            if (String.valueOf(e.getMessage()).matches("(?s)(NOPERM|ERR) .*")) {
                return Optional.empty();
            }
            throw e;
        }
    }
}
