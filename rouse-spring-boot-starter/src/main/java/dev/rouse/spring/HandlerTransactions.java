package dev.rouse.spring;

import static org.springframework.transaction.TransactionDefinition.PROPAGATION_MANDATORY;
import static org.springframework.transaction.TransactionDefinition.PROPAGATION_REQUIRED;
import static org.springframework.transaction.TransactionDefinition.PROPAGATION_REQUIRES_NEW;
import static org.springframework.transaction.TransactionDefinition.PROPAGATION_SUPPORTS;

import dev.rouse.BatchHandler;
import dev.rouse.JobContext;
import java.sql.Connection;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.NoSuchBeanDefinitionException;
import org.springframework.beans.factory.annotation.BeanFactoryAnnotationUtils;
import org.springframework.boot.jdbc.metadata.CompositeDataSourcePoolMetadataProvider;
import org.springframework.boot.jdbc.metadata.DataSourcePoolMetadata;
import org.springframework.boot.jdbc.metadata.DataSourcePoolMetadataProvider;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.TransactionStatus;
import org.springframework.transaction.annotation.AnnotationTransactionAttributeSource;
import org.springframework.transaction.annotation.TransactionManagementConfigurer;
import org.springframework.transaction.interceptor.DefaultTransactionAttribute;
import org.springframework.transaction.interceptor.TransactionAttribute;
import org.springframework.transaction.support.DefaultTransactionDefinition;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.transaction.support.TransactionTemplate;
import org.springframework.util.StringUtils;
import org.springframework.util.function.SingletonSupplier;

/** Runs handlers in Spring transactions that also complete their jobs. See {@link JobHandler#transactional}. */
final class HandlerTransactions {
    private static final Logger LOG = LoggerFactory.getLogger(HandlerTransactions.class);
    private static final Set<Integer> JOINING =
            Set.of(PROPAGATION_REQUIRED, PROPAGATION_MANDATORY, PROPAGATION_SUPPORTS);

    /** The two that Rouse keeps, and one that stays free. */
    private static final int RESERVED_CONNECTIONS = 3;

    /** A job may have a timeout of its own, far shorter than its type's. */
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(1);

    private final BeanFactory beans;
    private final SpringTransactions transactions;

    /**
     * A handler may need a second connection, as for a parent's result or in an after-commit hook. If handlers held
     * the whole pool, as ten would by default, they would wait for each other.
     */
    private final SingletonSupplier<Semaphore> connections = SingletonSupplier.of(this::spareConnections);

    HandlerTransactions(BeanFactory beans, SpringTransactions transactions) {
        this.beans = beans;
        this.transactions = transactions;
    }

    <A> BatchHandler<A> around(BeanMethod method, Duration timeout, BatchHandler<A> handler) {
        TransactionAttribute declared = declaredOn(method);
        method.require(
                JOINING.contains(declared.getPropagationBehavior()) && !declared.isReadOnly(),
                "Its @Transactional must join the transaction that completes the job, so it can have neither readOnly "
                        + "nor a propagation other than REQUIRED, MANDATORY or SUPPORTS.");
        PlatformTransactionManager manager = method.checking(() -> managerOf(method, declared));
        DefaultTransactionDefinition definition = new DefaultTransactionDefinition(declared);
        definition.setPropagationBehavior(PROPAGATION_REQUIRES_NEW);
        new TransactionTemplate(manager, definition).executeWithoutResult(_ -> requireCompletable(method));
        // The attempt's timeout runs meanwhile, and a job that only waited must not fail of it.
        long patience = Math.min(timeout.dividedBy(10).toMillis(), LONGEST_WAIT.toMillis());
        return jobs -> {
            if (!connections.obtain().tryAcquire(patience, TimeUnit.MILLISECONDS)) {
                jobs.forEach(job -> job.snooze(Duration.ZERO));
                return;
            }
            try {
                run(manager, definition, handler, jobs);
            } finally {
                connections.obtain().release();
            }
        };
    }

    private <A> void run(
            PlatformTransactionManager manager,
            TransactionDefinition definition,
            BatchHandler<A> handler,
            List<JobContext<A>> jobs)
            throws Exception {
        Departures departures = new Departures();
        TransactionStatus transaction = manager.getTransaction(definition);
        try {
            handler.handle(jobs.stream().map(departures::watch).toList());
        } catch (Throwable failure) {
            try {
                manager.rollback(transaction);
            } catch (RuntimeException alsoFailed) {
                failure.addSuppressed(alsoFailed);
            }
            throw failure;
        }
        if (departures.count() > 0) {
            manager.rollback(transaction);
        } else if (commit(manager, transaction, jobs, departures)) {
            return;
        }
        if (departures.count() < jobs.size()) { // which has Rouse run the others again, each alone
            throw new IllegalStateException("The batch's transaction rolled back, since a job failed or snoozed");
        }
    }

    /** Returns false if it rolled back instead, because a before-commit hook failed or snoozed a job. */
    private boolean commit(
            PlatformTransactionManager manager,
            TransactionStatus transaction,
            List<? extends JobContext<?>> jobs,
            Departures departures) {
        AtomicBoolean committed = new AtomicBoolean();
        // Registered last and with the lowest precedence, it follows every before-commit hook of the handler's.
        TransactionSynchronizationManager.registerSynchronization(new TransactionSynchronization() {
            @Override
            public void beforeCommit(boolean readOnly) {
                transaction.flush(); // JPA would write during the commit, while the jobs are locked
                departures.close();
                if (departures.count() > 0) {
                    throw new Departed();
                }
                Connection connection = transactions.current().orElseThrow().connection();
                jobs.forEach(job -> job.completeOn(connection));
            }

            @Override
            public void afterCompletion(int status) {
                committed.set(status == STATUS_COMMITTED);
            }
        });
        try {
            manager.commit(transaction);
        } catch (Departed _) {
            return false;
        } catch (RuntimeException failure) {
            if (!committed.get()) {
                throw failure;
            }
            // Thrown, it would count as the jobs' failure, and a batch's would run again.
            LOG.error("A hook failed after the commit, so the handler's jobs have succeeded all the same", failure);
        }
        return true;
    }

    private static TransactionAttribute declaredOn(BeanMethod method) {
        TransactionAttribute declared = new AnnotationTransactionAttributeSource(false)
                .getTransactionAttribute(method.method(), method.beanClass());
        return declared == null ? new DefaultTransactionAttribute() : declared;
    }

    /** The one that Spring's advice picks. Under any other, the method's writes would commit apart from its job. */
    private PlatformTransactionManager managerOf(BeanMethod method, TransactionAttribute declared) {
        Class<PlatformTransactionManager> type = PlatformTransactionManager.class;
        if (StringUtils.hasText(declared.getQualifier())) {
            return BeanFactoryAnnotationUtils.qualifiedBeanOfType(beans, type, declared.getQualifier());
        }
        String ofClass = BeanFactoryAnnotationUtils.getQualifierValue(method.beanClass());
        if (StringUtils.hasText(ofClass)) {
            try {
                return BeanFactoryAnnotationUtils.qualifiedBeanOfType(beans, type, ofClass);
            } catch (NoSuchBeanDefinitionException _) {
                // it qualifies the bean for some other purpose
            }
        }
        TransactionManagementConfigurer configurer =
                beans.getBeanProvider(TransactionManagementConfigurer.class).getIfAvailable();
        return configurer == null ? beans.getBean(type) : type.cast(configurer.annotationDrivenTransactionManager());
    }

    /** Is called in a transaction like the method's own. */
    private void requireCompletable(BeanMethod method) {
        method.require(
                transactions.current().isPresent(),
                "Its transaction manager does not work on Rouse's DataSource, so it cannot complete a job. "
                        + "Name one that does in @Transactional(\"manager\").");
        method.require(
                TransactionSynchronizationManager.isSynchronizationActive(),
                "Its transaction manager has synchronization turned off, so it cannot complete a job. Turn that on.");
    }

    private Semaphore spareConnections() {
        DataSourcePoolMetadata pool = new CompositeDataSourcePoolMetadataProvider(
                        beans.getBeanProvider(DataSourcePoolMetadataProvider.class).stream()
                                .toList())
                .getDataSourcePoolMetadata(transactions.pool());
        Integer size = pool == null ? null : pool.getMax();
        return new Semaphore(
                size == null || size < 0 ? Integer.MAX_VALUE : Math.max(1, size - RESERVED_CONNECTIONS), true);
    }

    /** Has Spring roll back from within its commit. */
    private static final class Departed extends RuntimeException {
        private static final long serialVersionUID = 1;
    }
}
