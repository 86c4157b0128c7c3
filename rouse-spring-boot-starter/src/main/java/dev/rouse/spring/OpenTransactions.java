package dev.rouse.spring;

import dev.rouse.RouseException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.core.PriorityOrdered;
import org.springframework.jdbc.datasource.ConnectionHolder;
import org.springframework.transaction.TransactionExecution;
import org.springframework.transaction.TransactionExecutionListener;
import org.springframework.transaction.support.AbstractPlatformTransactionManager;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/**
 * Knows which of the connections that Spring has bound to a thread are in a transaction that can still commit.
 *
 * <p>Spring itself cannot say. During after-commit hooks it reports an active transaction and keeps the old connection
 * bound, and it also binds connections that are in no transaction: under SUPPORTS, or during one on another data
 * source. A job written to any of those could be lost. So this listens to every transaction manager, and follows each
 * transaction from its beginning.
 */
final class OpenTransactions implements BeanPostProcessor, TransactionExecutionListener {
    /** Spring makes a holder for each transaction, and drops it after the last hook. */
    private final Map<ConnectionHolder, Watch> watches = Collections.synchronizedMap(new WeakHashMap<>());

    @Override
    public Object postProcessBeforeInitialization(Object bean, String name) {
        if (bean instanceof AbstractPlatformTransactionManager manager) {
            List<TransactionExecutionListener> listeners = new ArrayList<>(manager.getTransactionExecutionListeners());
            listeners.addFirst(this);
            manager.setTransactionExecutionListeners(listeners);
        }
        return bean;
    }

    @Override
    public void afterBegin(TransactionExecution transaction, @Nullable Throwable failure) {
        if (failure != null || !transaction.isNewTransaction()) {
            return;
        }
        Watch watch = new Watch();
        // With synchronization off there are no hooks to beware of, and workers find the jobs by polling.
        if (TransactionSynchronizationManager.isSynchronizationActive()) {
            TransactionSynchronizationManager.registerSynchronization(watch);
        }
        // Holders outside a transaction have been suspended, so one that is new here belongs to this transaction.
        for (Object resource :
                TransactionSynchronizationManager.getResourceMap().values()) {
            if (resource instanceof ConnectionHolder holder) {
                watches.putIfAbsent(holder, watch);
            }
        }
    }

    /**
     * The open transaction of a holder that is bound to this thread.
     *
     * @throws IllegalStateException if it may be in a transaction whose beginning was not seen
     */
    Optional<Watch> of(ConnectionHolder holder) {
        Watch watch = watches.get(holder);
        if (watch == null && isInUnseenTransaction()) {
            throw new IllegalStateException("Rouse cannot join this transaction, since its transaction manager is not "
                    + "a bean. Make it one, or pass the transaction's connection to rouse.on(connection).");
        }
        return Optional.ofNullable(watch).filter(known -> !known.ended);
    }

    private static boolean isInUnseenTransaction() {
        return TransactionSynchronizationManager.isActualTransactionActive()
                && TransactionSynchronizationManager.isSynchronizationActive()
                && TransactionSynchronizationManager.getSynchronizations().stream()
                        .noneMatch(Watch.class::isInstance);
    }

    /** Hears of a transaction's end before any hook of the application's does. Only its thread uses it. */
    static final class Watch implements TransactionSynchronization, PriorityOrdered {
        private final List<Runnable> actions = new ArrayList<>();
        private boolean committing;
        private boolean ended;
        private @Nullable Connection usedWhileCommitting;

        Connection use(Connection connection) {
            if (committing) {
                usedWhileCommitting = connection;
            }
            return connection;
        }

        void runAfterCommit(Runnable action) {
            actions.add(action);
        }

        @Override
        public int getOrder() {
            return HIGHEST_PRECEDENCE;
        }

        @Override
        public void beforeCompletion() {
            committing = true;
        }

        @Override
        public void afterCommit() {
            ended = true;
            commitLateWrites();
            actions.forEach(Runnable::run);
        }

        @Override
        public void afterCompletion(int status) {
            ended = true;
            actions.clear();
        }

        /**
         * Hibernate's post-commit listeners run before Spring reports the commit. Without autocommit, their jobs are in
         * a new transaction, which the pool would roll back. If there is none, the driver sends nothing.
         */
        private void commitLateWrites() {
            try {
                if (usedWhileCommitting != null && !usedWhileCommitting.getAutoCommit()) {
                    usedWhileCommitting.commit();
                }
            } catch (SQLException e) {
                throw new RouseException(
                        "The transaction has committed, but jobs that its post-commit listeners enqueued may not have",
                        e);
            }
        }
    }
}
