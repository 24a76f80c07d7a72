import { useState } from "react";
import { createRoot } from "react-dom/client";
import { Range } from "react-range";
import { box, chosen, root } from "../stage.js";

function Volume(given) {
  const [values, setValues] = useState([20]);
  return (
    <Range
      values={values}
      onChange={setValues}
      renderTrack={({ props, children }) => (
        <div {...props} className="track">
          {children}
        </div>
      )}
      renderThumb={({ props: { key, ...props } }) => <div key={key} {...props} id="it" className="thumb" />}
      {...given}
    />
  );
}

const exhibits = {
  sound: <Volume />,
  off: <Volume disabled />,
  low: <Volume max={25} />,
  unsaved: <Volume onChange={(next) => console.info(next)} />,
};
createRoot(root).render(chosen(exhibits, () => box("#it").left));
