package dev.rouse.spring;

import dev.rouse.JobContext;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.aopalliance.intercept.MethodInterceptor;
import org.springframework.aop.framework.ProxyFactory;
import org.springframework.aop.target.SingletonTargetSource;

/** The jobs that a transactional handler has failed or snoozed in one call, which its transaction must not complete. */
final class Departures {
    private static final Set<String> DEPARTING = Set.of("fail", "snooze");
    private static final Set<String> COMMITTING = Set.of("step", "completeOn", "completeWith");

    private final Set<Long> ids = ConcurrentHashMap.newKeySet();
    private volatile boolean closed;

    int count() {
        return ids.size();
    }

    /** Refuses further ones, since the jobs are being completed. */
    void close() {
        closed = true;
    }

    /** The context as such a handler sees it. */
    @SuppressWarnings("unchecked")
    <A> JobContext<A> watch(JobContext<A> job) {
        ProxyFactory proxy = new ProxyFactory(JobContext.class, new SingletonTargetSource(job));
        proxy.addAdvice((MethodInterceptor) call -> {
            String name = call.getMethod().getName();
            if (COMMITTING.contains(name)) {
                throw new IllegalStateException("A handler with transactional = true cannot call " + name
                        + ": its writes and its job's success commit together, and only at its end");
            }
            if (closed && DEPARTING.contains(name)) {
                throw new IllegalStateException("It is too late to call " + name + ": the job's transaction is ending");
            }
            Object result = call.proceed();
            if (DEPARTING.contains(name)) {
                ids.add(job.id());
            }
            return result;
        });
        return (JobContext<A>) proxy.getProxy(JobContext.class.getClassLoader());
    }
}
