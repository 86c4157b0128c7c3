package dev.rouse.relay;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.ConfirmCallback;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ShutdownSignalException;
import dev.rouse.relay.RabbitChannel.Closing;
import java.io.IOException;
import java.net.Socket;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One connection, with a channel for each batch that is under way. Messages are persistent and mandatory, so one that
 * no queue takes comes back.
 */
final class RabbitLink implements Broker.Link {
    private static final int MAX_NAME_BYTES = 255;
    private static final int PERSISTENT = 2;
    private static final Pattern TOO_LARGE = Pattern.compile("is larger than (?:configured )?max size (\\d+)");

    private final Connection connection;
    private final Socket socket;
    private final String exchange;
    private final @Nullable String routingKey;
    private final Queue<RabbitChannel> idle = new ConcurrentLinkedQueue<>();
    private volatile @Nullable String alarm;

    /** The server tells its limit only by closing the channel of a message that is over it. */
    private volatile long maxBytes = Long.MAX_VALUE;

    /** On any channel, since one batch may wait in the socket behind another. */
    private volatile long lastConfirm = System.nanoTime();

    /** With no routing key, each job is routed by its kind. */
    RabbitLink(Connection connection, Socket socket, String exchange, @Nullable String routingKey) {
        this.connection = connection;
        this.socket = socket;
        this.exchange = exchange;
        this.routingKey = routingKey;
        connection.addBlockedListener(reason -> alarm = reason, () -> alarm = null);
    }

    static boolean isShort(String name) {
        return name.length() <= MAX_NAME_BYTES / 3 || name.getBytes(UTF_8).length <= MAX_NAME_BYTES;
    }

    @Override
    public void send(List<Parcel> parcels) throws BrokerException, InterruptedException {
        try (Watchdog watchdog = new Watchdog(this::cut, Broker.CONFIRM_TIMEOUT, this::sinceConfirm)) {
            try {
                publish(parcels);
                return;
            } catch (IOException | ShutdownSignalException e) {
                if (!learnLimit(Closing.of(e).text(), parcels)) {
                    String blocked = alarm;
                    throw blocked == null
                            ? watchdog.explain(e)
                            : BrokerException.outage("the server blocks publishers: " + blocked);
                }
            }
        }
        send(parcels.stream().filter(parcel -> parcel.reply() == null).toList());
    }

    @Override
    public void close() {
        connection.abort(1_000);
    }

    private void publish(List<Parcel> parcels) throws IOException, InterruptedException {
        RabbitChannel spare = idle.poll();
        RabbitChannel channel = spare == null ? openChannel() : spare;
        for (Parcel parcel : parcels) {
            publish(channel, parcel);
        }
        try {
            channel.awaitReplies();
        } catch (InterruptedException e) {
            channel.abort();
            throw e;
        }
        idle.add(channel);
    }

    private RabbitChannel openChannel() throws IOException {
        Channel channel = connection.createChannel();
        ConfirmCallback heard = (_, _) -> lastConfirm = System.nanoTime();
        channel.addConfirmListener(heard, heard);
        return new RabbitChannel(channel);
    }

    private Duration sinceConfirm() {
        return Duration.ofNanos(System.nanoTime() - lastConfirm);
    }

    /** What would break the channel is refused here, so that it takes no other parcel with it. */
    private void publish(RabbitChannel channel, Parcel parcel) throws IOException {
        String key = routingKey == null ? parcel.kind() : routingKey;
        byte[] body = parcel.body().getBytes(UTF_8);
        Map<String, Object> headers = new HashMap<>(parcel.headers());
        AMQP.BasicProperties properties = new AMQP.BasicProperties.Builder()
                .messageId(parcel.id())
                .contentType("application/json")
                .deliveryMode(PERSISTENT)
                .headers(headers)
                .build();
        int frameMax = connection.getFrameMax();
        if (body.length > maxBytes) {
            parcel.refuse("it has %s bytes, and max_message_size is %s".formatted(body.length, maxBytes));
        } else if (!isShort(key) || !headers.keySet().stream().allMatch(RabbitLink::isShort)) {
            parcel.refuse("a routing key or the name of a header can have 255 bytes at most");
        } else if (headers.containsKey("CC") || headers.containsKey("BCC")) {
            parcel.refuse("RabbitMQ reserves the headers CC and BCC; give the metadata another name");
        } else if (frameMax > 0 && properties.toFrame(0, body.length).size() > frameMax) {
            parcel.refuse("its headers are larger than frame_max, which is " + frameMax);
        } else {
            channel.publish(parcel, exchange, key, properties, body);
        }
    }

    /** Says whether the server has named a size limit that one of the unanswered parcels is over. */
    private boolean learnLimit(String replyText, List<Parcel> parcels) {
        Matcher limit = TOO_LARGE.matcher(replyText);
        if (!limit.find()) {
            return false;
        }
        maxBytes = Long.parseLong(limit.group(1));
        return parcels.stream()
                .anyMatch(parcel -> parcel.reply() == null && parcel.body().getBytes(UTF_8).length > maxBytes);
    }

    /** Without lingering, since the close of a TLS socket otherwise waits for the write that is stuck. */
    private void cut() throws IOException {
        socket.setSoLinger(true, 0);
        socket.close();
    }
}
