import { createApp, ref } from "vue/dist/vue.esm-bundler.js";
import { SlickItem, SlickList } from "vue-slicksort";
import { chosen, root, texts } from "../stage.js";

const components = { SlickItem, SlickList };
const setup = () => ({ songs: ref(["intro", "verse", "chorus", "outro"]) });

const Playlist = {
  name: "Playlist",
  components,
  setup,
  template: `
    <SlickList v-model:list="songs" axis="y">
      <SlickItem v-for="(song, i) in songs" :id="song" :key="song" :index="i" class="card">
        {{ song }}
      </SlickItem>
    </SlickList>`,
};

const Queue = {
  name: "Queue",
  components,
  setup,
  template: `
    <SlickList :list="songs" axis="y" helper-class="lifted">
      <SlickItem v-for="(song, i) in songs" :id="song" :key="song" :index="i" class="card">
        {{ song }}
      </SlickItem>
    </SlickList>`,
};

const Album = {
  name: "Album",
  components,
  setup,
  template: `
    <SlickList v-model:list="songs" axis="y" use-drag-handle>
      <SlickItem v-for="(song, i) in songs" :id="song" :key="song" :index="i" class="card">
        {{ song }}
      </SlickItem>
    </SlickList>`,
};

const exhibits = { sound: Playlist, unsaved: Queue, gripless: Album };
createApp(chosen(exhibits, () => texts("#root .card").replaceAll(" ", "") || undefined)).mount(root);
