package dev.rouse.relay;

import java.time.Duration;
import java.util.List;

/** One destination on one kind of broker. Making it checks the URL's form and touches no network. */
interface Broker {
    /** The longest wait for a connection. */
    Duration CONNECT_TIMEOUT = Duration.ofSeconds(5);

    /** The longest wait for a confirm, which is within a worker's grace period. */
    Duration CONFIRM_TIMEOUT = Duration.ofSeconds(15);

    /** The most parcels for one call of {@link Link#send}. */
    int batchSize();

    /** How many calls of {@link Link#send} run at once, so that the broker never waits for the relay. */
    int concurrency();

    /** Connects, and checks the destination as far as that can be done without publishing. */
    Link connect() throws BrokerException;

    /** A connection, which is safe for several threads. After it has failed once it is closed and replaced. */
    interface Link extends AutoCloseable {
        /**
         * Publishes the parcels, and gives each the broker's reply.
         *
         * @throws BrokerException if the trouble is not with any one parcel; replies given so far stand
         */
        void send(List<Parcel> parcels) throws BrokerException, InterruptedException;

        @Override
        void close();
    }
}
