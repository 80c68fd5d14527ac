<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-warpglass-recording">
    <comment>Warpglass recording</comment>
    <icon name="warpglass"/>
    <glob pattern="*.wglass"/>
    <magic>
      <match type="string" offset="0" value="\x89WGLASS\n"/>
    </magic>
  </mime-type>
  <mime-type type="application/x-warpglass-lesson">
    <comment>Recorded Warpglass lesson</comment>
    <icon name="warpglass"/>
    <sub-class-of type="application/x-warpglass-recording"/>
    <glob pattern="*.wglesson"/>
  </mime-type>
</mime-info>
