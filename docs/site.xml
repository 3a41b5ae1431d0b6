<!-- The site's tabs. Doxygen's defaults serve for the rest of its layout. -->
<doxygenlayout version="1.0">
  <navindex>
    <tab type="mainpage" visible="yes" title="Start"/>
    <tab type="user" url="@ref lessons" title="Lessons"/>
    <tab type="user" url="@ref manual" title="Manual"/>
    <tab type="classlist" visible="yes" title="Classes"/>
    <tab type="filelist" visible="yes" title="Headers"/>
  </navindex>
</doxygenlayout>
