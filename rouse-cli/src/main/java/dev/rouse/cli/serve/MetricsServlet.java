package dev.rouse.cli.serve;

import dev.rouse.Rouse;
import dev.rouse.micrometer.QueueMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;

/** The queues' metrics in Prometheus's text format. */
@SuppressWarnings("serial")
final class MetricsServlet extends HttpServlet {
    static final String PATH = "/metrics";

    private final PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    private final QueueMetrics metrics;

    MetricsServlet(Rouse rouse) {
        metrics = new QueueMetrics(rouse);
    }

    @Override
    public void init() {
        metrics.bindTo(registry);
    }

    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response) throws IOException {
        response.setContentType("text/plain;version=0.0.4;charset=utf-8");
        registry.scrape(response.getOutputStream());
    }

    @Override
    public void destroy() {
        metrics.close();
        registry.close();
    }
}
