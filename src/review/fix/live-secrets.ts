import type { Remedy } from "../../checks/support/remedy.ts";
import { Obstacle } from "../../edit/intent.ts";
import { wholeOf } from "../../objects/object.ts";
import { api } from "../../objects/view.ts";
import { compareValues } from "../../value/compare.ts";
import type { Cursor } from "../../value/cursor.ts";
import type { PlacedSighting } from "../gather/gather.ts";
import type { Review } from "../review.ts";

const LIVE = new Obstacle(
  "it would change Secret data that this change does not add or edit, and that may be in use as it is",
);

/** Whether a fix changes a Secret's value that is already deployed. In an audit, every value is. */
export function liveSecretObstacle(
  { object, examination }: PlacedSighting,
  remedy: Remedy,
  review: Review,
): Obstacle | undefined {
  const maps = api(object)
    .secretMaps()
    .map(({ place }) => place.path.join());
  const isMap = ({ path }: Cursor): boolean => maps.includes(path.join());
  const edited = remedy.intents.flatMap(({ place }) => (place?.hasKey && place.lineage.some(isMap) ? place : []));
  const values = (remedy.secretValues ?? edited).flatMap((place) =>
    isMap(place) && place.map ? place.fields() : place,
  );
  if (values.length === 0) return undefined;
  if (!review.base) return LIVE;
  if (examination.pairing.isNew(object)) return undefined;

  const earlier = examination.pairing.earlier(object);
  const isEdited = ({ path, value }: Cursor): boolean =>
    earlier.every((old) => {
      const before = path.reduce((place, step) => place.field(String(step)), wholeOf(old));
      return compareValues(before.value, value) !== "same";
    });
  return earlier.length > 0 && values.every(isEdited) ? undefined : LIVE;
}
