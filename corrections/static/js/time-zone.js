// A new class is most likely where its teacher is.

const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
for (const option of document.getElementById("id_time_zone").options) {
  if (option.value === timeZone) option.selected = true;
}
