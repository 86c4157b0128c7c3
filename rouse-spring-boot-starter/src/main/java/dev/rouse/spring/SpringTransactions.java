package dev.rouse.spring;

import static java.util.Objects.requireNonNull;

import dev.rouse.Transactions;
import java.sql.Connection;
import java.util.Optional;
import javax.sql.DataSource;
import org.springframework.boot.jdbc.DataSourceUnwrapper;
import org.springframework.jdbc.datasource.ConnectionHolder;
import org.springframework.jdbc.datasource.DelegatingDataSource;
import org.springframework.jdbc.datasource.LazyConnectionDataSourceProxy;
import org.springframework.jdbc.datasource.TransactionAwareDataSourceProxy;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.transaction.support.TransactionSynchronizationUtils;

/** Spring's transactions on one data source, whichever of Spring's proxies for it they were begun on. */
final class SpringTransactions implements Transactions {
    private final DataSource pool;
    private final OpenTransactions open;

    SpringTransactions(DataSource dataSource, OpenTransactions open) {
        this.pool = withoutProxies(dataSource);
        this.open = open;
        if (DataSourceUnwrapper.unwrap(pool, TransactionAwareDataSourceProxy.class) != null) {
            throw new IllegalStateException(
                    "The DataSource, a " + pool.getClass().getName()
                            + ", wraps a TransactionAwareDataSourceProxy, through which Rouse would commit the application's "
                            + "transactions. Make that proxy the outermost wrapper.");
        }
    }

    /** Where Rouse's own statements go, since it never hands out the connection of a caller's transaction. */
    DataSource pool() {
        return pool;
    }

    @Override
    public Optional<Transaction> current() {
        Object ours = TransactionSynchronizationUtils.unwrapResourceIfNecessary(pool);
        for (var bound : TransactionSynchronizationManager.getResourceMap().entrySet()) {
            if (bound.getKey() instanceof DataSource source
                    && bound.getValue() instanceof ConnectionHolder holder
                    && ours.equals(TransactionSynchronizationUtils.unwrapResourceIfNecessary(withoutProxies(source)))) {
                Optional<Transaction> transaction = open.of(holder).map(watch -> new Joined(holder, watch));
                if (transaction.isPresent()) {
                    return transaction;
                }
            }
        }
        return Optional.empty();
    }

    private static DataSource withoutProxies(DataSource source) {
        return source instanceof TransactionAwareDataSourceProxy || source instanceof LazyConnectionDataSourceProxy
                ? withoutProxies(requireNonNull(((DelegatingDataSource) source).getTargetDataSource()))
                : source;
    }

    private record Joined(ConnectionHolder holder, OpenTransactions.Watch watch) implements Transaction {
        @Override
        public Connection connection() {
            return watch.use(holder.getConnection());
        }

        @Override
        public void afterCommit(Runnable action) {
            watch.runAfterCommit(action);
        }
    }
}
