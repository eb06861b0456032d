- id: wgslc
  name: wgslc check
  description: Checks WGSL and WESL shaders for errors, and for races in workgroup memory.
  entry: wgslc check
  language: python
  files: (?i)\.w[ge]sl$
  require_serial: true  # It uses every core itself, and checks a file that others include through them.
