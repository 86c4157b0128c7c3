package dev.rouse.chaos.fault;

import dev.rouse.chaos.load.Probe;
import dev.rouse.chaos.testbed.Cluster;
import dev.rouse.chaos.testbed.Fleet;
import dev.rouse.rig.Proxy;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Instant;

/** Makes a fault happen, ends it, and waits for work to resume. */
public record Injector(Cluster cluster, Proxy proxy, Fleet fleet, Probe probe) {
    public Incident inject(Fault fault) throws IOException, SQLException, InterruptedException {
        Thread.sleep(fault.calm());
        cluster.awaitProtection();
        long pid = fleet.pid(fault.seat());
        Instant began = Instant.now();
        cause(fault);
        Instant ended = Instant.now();
        Incident incident = new Incident(fault.type(), pid, began, ended, probe.awaitWork());
        if (fault.type() == FaultType.PROMOTION) {
            cluster.replaceStandby();
        }
        return incident;
    }

    private void cause(Fault fault) throws IOException, SQLException, InterruptedException {
        switch (fault.type()) {
            case KILL -> fleet.killAndReplace(fault.seat());
            case SHORT_FREEZE, LONG_FREEZE -> fleet.freeze(fault.seat(), fault.length());
            case TERMINATE_BACKENDS -> cluster.terminateBackends();
            case CUT -> {
                proxy.cut();
                Thread.sleep(fault.length());
                proxy.routeTo(cluster.port());
            }
            case SILENCE -> proxy.silence();
            case CRASH -> cluster.crash();
            case PROMOTION -> {
                // As when a host loses power: nobody is told that the old connections are dead.
                proxy.refuse();
                proxy.silence();
                cluster.promote();
                proxy.routeTo(cluster.port());
            }
        }
    }
}
