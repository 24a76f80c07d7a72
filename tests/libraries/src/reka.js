import { SplitterGroup, SplitterPanel, SplitterResizeHandle } from "reka-ui";
import { createApp } from "vue/dist/vue.esm-bundler.js";
import { box, chosen, root } from "../stage.js";

const group = (files, handle, editor) => `
  <SplitterGroup direction="horizontal" style="height: 300px">
    ${files}${handle}${editor}
  </SplitterGroup>`;
const FILES = '<SplitterPanel :default-size="30">Files</SplitterPanel>';
const BAR = '<SplitterResizeHandle class="bar" style="width: 6px" />';
const EDITOR = "<SplitterPanel>Editor</SplitterPanel>";
const exhibits = {
  sound: group(FILES, BAR, EDITOR),
  narrow: group(FILES, BAR, '<SplitterPanel :min-size="62">Editor</SplitterPanel>'),
  off: group(FILES, '<SplitterResizeHandle class="bar" style="width: 6px" disabled />', EDITOR),
};
createApp({
  name: "Workspace",
  components: { SplitterGroup, SplitterPanel, SplitterResizeHandle },
  template: chosen(exhibits, () => box(".bar").left),
}).mount(root);
