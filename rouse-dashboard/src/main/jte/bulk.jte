@import dev.rouse.JobChange
@import dev.rouse.dashboard.web.Link
@import dev.rouse.dashboard.web.Visit
@param Visit visit
@param Link jobs
@param JobChange change
@param String label
@param String style = ""
<%-- A button that leads to the question before a change to many jobs. --%>
@if(visit.mayAct())
  <a class="button ${style}" href="${jobs.on("confirm").with("change", ChangeWords.of(change).verb()).with("back", visit.here())}">${label}</a>
@endif
