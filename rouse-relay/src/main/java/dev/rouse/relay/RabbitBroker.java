package dev.rouse.relay;

import static java.util.Objects.requireNonNull;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Address;
import com.rabbitmq.client.AuthenticationFailureException;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import com.rabbitmq.client.ShutdownSignalException;
import dev.rouse.relay.RabbitChannel.Closing;
import java.io.IOException;
import java.net.Socket;
import java.security.NoSuchAlgorithmException;
import java.util.List;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/** A RabbitMQ queue or exchange, and how to reach its server. */
final class RabbitBroker implements Broker {
    private final BrokerUrl url;
    private final String exchange;

    /** Null for each job's kind. */
    private final @Nullable String routingKey;

    RabbitBroker(BrokerUrl url) {
        url.allowOptions("queue", "exchange", "routing-key");
        this.url = url;
        exchange = url.option("exchange");
        url.require(
                exchange.isEmpty()
                        ? !url.option("queue").isEmpty() && url.options().size() == 1
                        : !url.options().containsKey("queue"),
                "must end in either ?queue=QUEUE or ?exchange=EXCHANGE, which may have &routing-key=KEY");
        url.require(url.options().values().stream().allMatch(RabbitLink::isShort), "has a name over 255 bytes");
        routingKey = url.options().get(exchange.isEmpty() ? "queue" : "routing-key");
    }

    /** Large, since RabbitMQ is faster the more messages await their confirms. */
    @Override
    public int batchSize() {
        return 4_000;
    }

    @Override
    public int concurrency() {
        return 2;
    }

    @Override
    public Link connect() throws BrokerException {
        try {
            return open();
        } catch (IOException | TimeoutException | NoSuchAlgorithmException | ShutdownSignalException e) {
            Closing closing = Closing.of(e);
            throw switch (closing.code()) {
                case AMQP.NOT_FOUND, AMQP.NOT_ALLOWED -> BrokerException.wrongUrl(closing.text());
                default -> BrokerException.of(e, AuthenticationFailureException.class);
            };
        }
    }

    private Link open() throws IOException, TimeoutException, NoSuchAlgorithmException {
        ConnectionFactory factory = factory();
        AtomicReference<Socket> socket = new AtomicReference<>(); // the last is that of the host which answered
        factory.setSocketConfigurator(factory.getSocketConfigurator().andThen(socket::set));
        List<Address> addresses = url.hosts().stream()
                .map(host -> new Address(host.name(), host.portOr(factory.getPort())))
                .toList();
        Connection connection = factory.newConnection(addresses, "rouse-relay");
        Link link = new RabbitLink(connection, requireNonNull(socket.get()), exchange, routingKey);
        try {
            checkDestination(connection);
        } catch (IOException | ShutdownSignalException e) {
            // A user may be allowed to publish and not to look, and only its consumer may look at an exclusive queue.
            int code = Closing.of(e).code();
            if (code != AMQP.ACCESS_REFUSED && code != AMQP.RESOURCE_LOCKED) {
                link.close();
                throw e;
            }
        }
        return link;
    }

    private void checkDestination(Connection connection) throws IOException {
        Channel channel = connection.createChannel();
        if (exchange.isEmpty()) {
            channel.queueDeclarePassive(routingKey);
        } else {
            channel.exchangeDeclarePassive(exchange);
        }
        channel.abort();
    }

    private ConnectionFactory factory() throws NoSuchAlgorithmException {
        ConnectionFactory factory = new ConnectionFactory();
        if (url.scheme().equals("amqps")) {
            factory.useSslProtocol(SSLContext.getDefault());
            factory.enableHostnameVerification();
        }
        if (!url.user().isEmpty()) {
            factory.setUsername(url.user());
            factory.setPassword(url.password());
        }
        factory.setVirtualHost(url.path().isEmpty() ? "/" : url.path());
        factory.setAutomaticRecoveryEnabled(false); // it would forget the confirms that are due
        factory.setConnectionTimeout((int) CONNECT_TIMEOUT.toMillis());
        factory.setChannelRpcTimeout((int) CONNECT_TIMEOUT.toMillis());
        return factory;
    }
}
