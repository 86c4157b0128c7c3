package dev.rouse.relay;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Return;
import com.rabbitmq.client.ShutdownSignalException;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Consumer;

/** A channel in confirm mode, which passes the server's replies on to the parcels. One thread publishes at a time. */
final class RabbitChannel {
    /** What the server said as it closed a channel or a connection; 0 and no text for any other failure. */
    record Closing(int code, String text) {
        static Closing of(Exception failure) {
            Throwable signal = failure instanceof ShutdownSignalException ? failure : failure.getCause();
            return switch (signal instanceof ShutdownSignalException shutdown ? shutdown.getReason() : null) {
                case AMQP.Channel.Close close -> new Closing(close.getReplyCode(), close.getReplyText());
                case AMQP.Connection.Close close -> new Closing(close.getReplyCode(), close.getReplyText());
                case null, default -> new Closing(0, "");
            };
        }
    }

    private final Channel channel;

    // Guarded by this. A confirm names a sequence number, and a return only the message.
    private final NavigableMap<Long, Parcel> unanswered = new TreeMap<>();
    private final Map<String, Parcel> byId = new HashMap<>();

    RabbitChannel(Channel channel) throws IOException {
        this.channel = channel;
        channel.addReturnListener(this::returned);
        channel.addConfirmListener(
                (number, multiple) -> answer(number, multiple, Parcel::confirm),
                (number, multiple) ->
                        answer(number, multiple, parcel -> parcel.defer("a queue rejected it, as a full one does")));
        channel.addShutdownListener(signal -> wake());
        channel.confirmSelect();
    }

    void publish(Parcel parcel, String exchange, String routingKey, AMQP.BasicProperties properties, byte[] body)
            throws IOException {
        long number = channel.getNextPublishSeqNo();
        synchronized (this) {
            unanswered.put(number, parcel);
            byId.put(properties.getMessageId(), parcel);
        }
        channel.basicPublish(exchange, routingKey, /* mandatory= */ true, properties, body);
    }

    /** Waits until each parcel has its reply, or throws why the channel has closed. */
    synchronized void awaitReplies() throws InterruptedException {
        while (!unanswered.isEmpty()) {
            if (!channel.isOpen()) {
                throw channel.getCloseReason();
            }
            wait();
        }
        byId.clear();
    }

    void abort() throws IOException {
        channel.abort();
    }

    /** The server confirms an unroutable message too, but returns it first. */
    private synchronized void returned(Return message) {
        Parcel parcel = byId.get(message.getProperties().getMessageId());
        if (parcel != null) {
            parcel.defer("no queue is bound for the routing key " + message.getRoutingKey());
        }
    }

    private synchronized void answer(long number, boolean multiple, Consumer<Parcel> reply) {
        Map<Long, Parcel> answered = unanswered.subMap(multiple ? 0 : number, true, number, true);
        answered.values().forEach(reply);
        answered.clear();
        if (unanswered.isEmpty()) {
            notifyAll();
        }
    }

    private synchronized void wake() {
        notifyAll();
    }
}
