package dev.rouse.spring;

import dev.rouse.BatchHandler;
import dev.rouse.JobType;
import dev.rouse.Worker;
import java.util.List;

/**
 * A bean's method as the handler of a type.
 *
 * @param batch the most jobs for one call, or 0 if it takes single jobs
 */
record MethodHandler<A>(BeanMethod method, JobType<A> type, int batch, BatchHandler<A> handler) {
    static <A> MethodHandler<A> of(
            BeanMethod method, JobType<A> type, int batch, Signature signature, BeanMethod.Invoker invoker) {
        return new MethodHandler<>(method, type, batch, jobs -> {
            Object result = invoker.invoke(signature.arguments(jobs));
            if (result != null) {
                jobs.getFirst().setResult(result);
            }
        });
    }

    MethodHandler<A> within(HandlerTransactions transactions) {
        return new MethodHandler<>(method, type, batch, transactions.around(method, type.timeout(), handler));
    }

    void addTo(Worker.Builder worker) {
        method.checking(() -> batch == 0
                ? worker.handle(type, job -> handler.handle(List.of(job)))
                : worker.handleBatch(type, batch, handler));
    }
}
