package dev.rouse.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.jooq.impl.DSL.table;
import static org.springframework.transaction.annotation.Propagation.NESTED;
import static org.springframework.transaction.annotation.Propagation.REQUIRED;
import static org.springframework.transaction.support.TransactionSynchronizationManager.registerSynchronization;

import com.zaxxer.hikari.HikariDataSource;
import jakarta.persistence.EntityManagerFactory;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import javax.sql.DataSource;
import org.hibernate.engine.spi.SessionFactoryImplementor;
import org.hibernate.event.spi.EventType;
import org.hibernate.event.spi.PostInsertEvent;
import org.hibernate.event.spi.PostInsertEventListener;
import org.hibernate.persister.entity.EntityPersister;
import org.jooq.DSLContext;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.postgresql.PGConnection;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Primary;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.jdbc.datasource.DelegatingDataSource;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.jdbc.datasource.LazyConnectionDataSourceProxy;
import org.springframework.jdbc.datasource.TransactionAwareDataSourceProxy;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionTemplate;

class TransactionTest {
    @Nested
    class UnderJdbc extends TransactionContract {
        @Override
        App.Builder application() {
            return App.of(Service.class);
        }

        @Test
        void aNestedTransactionRollsBackOnlyItsOwnJobs() {
            in(REQUIRED, _ -> {
                enqueue("before");
                in(NESTED, nested -> {
                    enqueue("rolled back");
                    nested.setRollbackOnly();
                });
                in(NESTED, _ -> enqueue("nested"));
                enqueue("then");
                assertThat(app.jobs()).isEmpty();
            });

            assertThat(app.jobs()).containsExactly("before", "nested", "then");
        }

        @Test
        void aTransactionWithSynchronizationOffIsJoined() {
            var manager = new DataSourceTransactionManager(app.bean(DataSource.class));
            manager.setTransactionSynchronization(DataSourceTransactionManager.SYNCHRONIZATION_NEVER);
            app.context().getBeanFactory().initializeBean(manager, "unsynchronized");

            new TransactionTemplate(manager).executeWithoutResult(_ -> {
                enqueue("job");
                assertThat(app.jobs()).isEmpty();
            });

            assertThat(app.jobs()).containsExactly("job");
        }

        @Test
        void aTransactionWhoseManagerIsNoBeanIsRefusedRatherThanIgnored() {
            var unknown = new TransactionTemplate(new DataSourceTransactionManager(app.bean(DataSource.class)));

            assertThatThrownBy(() -> unknown.executeWithoutResult(_ -> enqueue("job")))
                    .hasMessageContaining("transaction manager is not a bean");
            assertThat(app.jobs()).isEmpty();
        }
    }

    @Nested
    class UnderJpa extends TransactionContract {
        @Override
        App.Builder application() {
            return App.of(Service.class).with(App.Builder.JPA).set(AUTOCOMMIT_OFF);
        }

        @Override
        void write(String note) {
            app.entities().persist(new Note(note));
        }

        @Test
        void aJobFromAnEntityCallbackJoinsTheCommitThatFlushesIt() {
            Note note = new Note("note");
            note.whenFlushed = () -> {
                enqueue("job");
                assertThat(app.jobs()).isEmpty();
            };

            in(REQUIRED, _ -> app.entities().persist(note));

            assertThat(app.jobs()).containsExactly("job");
        }

        @Test
        void aJobFromHibernatesPostCommitListenerIsNotLost() {
            app.bean(EntityManagerFactory.class)
                    .unwrap(SessionFactoryImplementor.class)
                    .getEventEngine()
                    .getListenerRegistry()
                    .appendListeners(EventType.POST_COMMIT_INSERT, new PostInsertEventListener() {
                        @Override
                        public void onPostInsert(PostInsertEvent event) {
                            if (event.getId().equals("listened to")) {
                                enqueue("job");
                            }
                        }

                        @Override
                        public boolean requiresPostCommitHandling(EntityPersister persister) {
                            return true;
                        }
                    });

            in(REQUIRED, _ -> write("listened to"));

            assertThat(app.jobs()).containsExactly("job");
        }

        @Test
        void aFlushThatFailsAtTheCommitTakesTheJobWithIt() {
            app.outside().update("INSERT INTO note VALUES ('taken')");

            assertThatThrownBy(() -> in(REQUIRED, _ -> {
                        write("taken");
                        enqueue("job");
                    }))
                    .hasMessageContaining("duplicate key");
            assertThat(app.jobs()).isEmpty();
        }
    }

    @Nested
    class UnderJooq extends TransactionContract {
        @Override
        App.Builder application() {
            return App.of(Service.class).with("Jooq").set(AUTOCOMMIT_OFF);
        }

        @Override
        void write(String note) {
            app.bean(DSLContext.class).insertInto(table("note")).values(note).execute();
        }

        @Test
        void jooqsOwnTransactionsAreJoinedToo() {
            DSLContext jooq = app.bean(DSLContext.class);

            jooq.transaction(_ -> {
                enqueue("committed");
                assertThatThrownBy(() -> jooq.transaction(_ -> {
                            enqueue("rolled back");
                            throw new ArithmeticException();
                        }))
                        .isInstanceOf(ArithmeticException.class);
                assertThat(app.jobs()).isEmpty();
            });

            assertThat(app.jobs()).containsExactly("committed");
        }
    }

    @Nested
    class BehindSpringsDataSourceProxies extends TransactionContract {
        @Override
        App.Builder application() {
            return App.of(Service.class, Pool.class, Proxies.class);
        }
    }

    @Nested
    class OnASecondDataSource extends TransactionContract {
        @Override
        App.Builder application() {
            return App.of(Service.class, TwoDatabases.class);
        }

        @Test
        void aTransactionOnTheOtherDataSourceIsNotJoined() {
            onTheOther().executeWithoutResult(other -> {
                readAndEnqueue("job");
                other.setRollbackOnly();
            });

            assertThat(app.jobs()).containsExactly("job");
        }

        @Test
        void aTransactionThatSurroundsOneOnTheOtherIsStillJoined() {
            in(REQUIRED, outer -> {
                onTheOther().executeWithoutResult(_ -> enqueue("inside"));
                enqueue("after");
                outer.setRollbackOnly();
            });

            assertThat(app.jobs()).isEmpty();
        }

        private TransactionTemplate onTheOther() {
            return new TransactionTemplate(app.context().getBean("otherManager", PlatformTransactionManager.class));
        }
    }

    @Test
    void workersAreWokenAfterTheCommitWithNoNotifyInTheTransaction() throws Exception {
        try (App app = App.of(TransactionContract.Service.class).start();
                Connection listener = DriverManager.getConnection(app.url());
                Statement statement = listener.createStatement()) {
            statement.execute("LISTEN \"rouse.wake\"");
            PGConnection notifications = listener.unwrap(PGConnection.class);

            app.bean(TransactionContract.Service.class).inTransaction(() -> {
                app.rouse().enqueue(TransactionContract.JOB.job("job"));
                int caller = app.bean(JdbcTemplate.class).queryForObject("SELECT pg_backend_pid()", Integer.class);
                // The caller still has its connection here, so a wake-up from that one was in its transaction.
                registerSynchronization(new TransactionSynchronization() {
                    @Override
                    public void afterCommit() {
                        var heard = App.await().until(notifications::getNotifications, some -> some.length > 0);
                        assertThat(heard).noneMatch(notification -> notification.getPID() == caller);
                    }
                });
            });
        }
    }

    @Test
    void aTransactionAwareProxyThatCannotBeSteppedAroundStopsTheStart() {
        assertThatThrownBy(App.of(Pool.class, BuriedProxy.class)::start)
                .hasStackTraceContaining("Make that proxy the outermost wrapper");
    }

    static class Pool {
        @Bean
        HikariDataSource pool(@Value("${spring.datasource.url}") String url) {
            HikariDataSource pool = new HikariDataSource();
            pool.setJdbcUrl(url);
            pool.setAutoCommit(false);
            pool.setMinimumIdle(0);
            return pool;
        }
    }

    static class Proxies {
        @Bean
        @Primary
        DataSource dataSource(HikariDataSource pool) {
            return new TransactionAwareDataSourceProxy(new LazyConnectionDataSourceProxy(pool));
        }
    }

    static class BuriedProxy {
        @Bean
        @Primary
        DataSource dataSource(HikariDataSource pool) {
            return new DelegatingDataSource(new TransactionAwareDataSourceProxy(pool));
        }
    }

    static class TwoDatabases {
        @Bean
        @Primary
        DataSource other() {
            return new DriverManagerDataSource(App.newDatabase());
        }

        @Bean
        PlatformTransactionManager otherManager(DataSource other) {
            return new DataSourceTransactionManager(other);
        }

        @Bean
        @RouseDataSource
        HikariDataSource jobs(@Value("${spring.datasource.url}") String url) {
            return new Pool().pool(url);
        }

        @Bean
        @Primary
        PlatformTransactionManager jobsManager(@RouseDataSource DataSource jobs) {
            return new DataSourceTransactionManager(jobs);
        }

        @Bean
        JdbcTemplate jdbc(@RouseDataSource DataSource jobs) {
            return new JdbcTemplate(jobs);
        }
    }
}
