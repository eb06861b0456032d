wgslc_add_pytest(cli)
