@import dev.rouse.JobChange
@import dev.rouse.Limit
@import dev.rouse.Message
@import dev.rouse.monitor.Obstacle
@import dev.rouse.StoredJob
@import dev.rouse.dashboard.web.Visit
@import java.util.List
@param Visit visit
@param StoredJob job
@param List<Reason> reasons
<ul class="rows">
  @for(Reason reason : reasons)
    !{var obstacle = reason.obstacle();}
    <li class="reason">
      <div><h3>${reason.title()}</h3><p>${obstacle.evidence()}</p><p class="muted">${obstacle.mend()}</p></div>
      <div class="actions">
        @if(obstacle.job() != null)
          <a class="button" href="${visit.link("job").with("id", obstacle.job())}">Open job ${obstacle.job()}</a>
          @if(reason.behindDeadJob())
            @template.action(visit, visit.link("change-job").with("change", "retry").with("id", obstacle.job()), "Retry job " + obstacle.job(), "primary")
          @endif
        @elseif(obstacle.type() == Obstacle.Type.TIME)
          @template.action(visit, visit.link("change-job").with("change", "retry").with("id", job.id()), "Run now", "primary")
        @elseif(obstacle.type() == Obstacle.Type.PAUSE)
          @template.action(visit, visit.link("resume-queue").with("name", job.queue()), "Resume the queue", "primary")
        @elseif(obstacle.type() == Obstacle.Type.LIMIT && visit.mayAct())
          @for(Limit limit : reason.limits())
            <a class="button primary" href="${LimitForm.naming(visit.link("limit"), limit).with("back", visit.here())}">Change the limit on ${LimitForm.subject(limit)}</a>
          @endfor
        @elseif(obstacle.type() != Obstacle.Type.LIMIT && !job.kind().equals(Message.KIND))
          <a class="button" href="${visit.link("workers")}">See the workers</a>
          @if(obstacle.type() == Obstacle.Type.NO_WORKER)
            @template.bulk(visit, visit.link("jobs").with("kind", job.kind()).with("queue", job.queue()), JobChange.CANCEL, "Cancel all like it…", "danger")
          @endif
        @endif
      </div>
    </li>
  @endfor
</ul>
