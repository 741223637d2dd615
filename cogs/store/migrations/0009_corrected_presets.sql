-- Riichi's ema and wrc presets now follow their rule books more closely. A match that has been dealt, and an open
-- scorepad, keep the rules that they began with, as house rules of their own.
CREATE TEMP TABLE old_presets (preset TEXT, house TEXT);
INSERT INTO old_presets VALUES
    ('ema', '{"busting":"on","false-win":"reverse-mangan","multiple-ron-sticks":"first","pao-honba":"liable"}'),
    ('wrc', '{"busting":"on","false-win":"reverse-mangan"}');

UPDATE tables SET state = json_set(state, '$.setup.house', json_patch(house, json_extract(state, '$.setup.house')))
FROM old_presets
WHERE json_extract(state, '$.setup.house.preset') = preset AND json_extract(state, '$.hand_number') > 0;

UPDATE scorepads SET state = json_set(state, '$.house', json_patch(house, json_extract(state, '$.house')))
FROM old_presets WHERE json_extract(state, '$.house.preset') = preset;

DROP TABLE old_presets
