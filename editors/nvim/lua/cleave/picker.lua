-- Lists a method's offers in a float, and highlights the lines of the one under the cursor.
local api = vim.api
local server = require('cleave.server')

local M = {}

local namespace = api.nvim_create_namespace('cleave.picker')
api.nvim_set_hl(0, 'CleaveCandidate', { link = 'Visual', default = true })

local function highlight(window, offer)
  local buffer = api.nvim_win_get_buf(window)
  api.nvim_buf_clear_namespace(buffer, namespace, 0, -1)
  for _, cut in ipairs(offer.cuts) do
    for _, range in ipairs(vim.list_extend({ cut.range }, cut.duplicates)) do
      local lines = { end_row = range['end'].line, line_hl_group = 'CleaveCandidate' }
      api.nvim_buf_set_extmark(buffer, namespace, range.start.line, 0, lines)
    end
  end
  if #offer.cuts == 0 then
    return
  end
  api.nvim_win_call(window, function()
    local line = offer.cuts[1].range.start.line + 1
    vim.fn.winrestview({ lnum = line, topline = math.max(1, line - 3) })
  end)
end

--- At the bottom of the window, since the candidate is scrolled to its top.
local function open_list(window, offers)
  local lines, width = {}, 40
  for index, offer in ipairs(offers) do
    lines[index] = (' %s  %s '):format(offer.title, offer.gain)
    width = math.max(width, vim.fn.strdisplaywidth(lines[index]))
  end
  local list = api.nvim_create_buf(false, true)
  api.nvim_buf_set_lines(list, 0, -1, true, lines)
  for index, offer in ipairs(offers) do
    local gain = { end_col = #lines[index], hl_group = 'Comment' }
    api.nvim_buf_set_extmark(list, namespace, index - 1, #offer.title + 1, gain)
  end
  vim.bo[list].modifiable = false
  vim.bo[list].bufhidden = 'wipe'
  local float = api.nvim_open_win(list, true, {
    relative = 'win',
    win = window,
    anchor = 'SE',
    row = api.nvim_win_get_height(window),
    col = api.nvim_win_get_width(window),
    width = math.min(width, vim.o.columns - 2),
    height = #lines,
    style = 'minimal',
    border = 'rounded',
    title = ' Cleave ',
    footer = ' <CR> choose · d diff · q close ',
  })
  vim.wo[float].cursorline = true
  vim.wo[float].wrap = false
  return list, float
end

local function pick(window, offers)
  local source, view = api.nvim_win_get_buf(window), vim.fn.winsaveview()
  local list, float = open_list(window, offers)
  local function current()
    return offers[api.nvim_win_get_cursor(float)[1]]
  end
  local function close()
    if api.nvim_win_is_valid(float) then
      api.nvim_win_close(float, true)
      api.nvim_buf_clear_namespace(source, namespace, 0, -1)
      api.nvim_win_call(window, function()
        vim.fn.winrestview(view)
      end)
    end
  end
  highlight(window, current())
  api.nvim_create_autocmd('CursorMoved', {
    buffer = list,
    callback = function()
      highlight(window, current())
    end,
  })
  api.nvim_create_autocmd('WinLeave', { buffer = list, callback = vim.schedule_wrap(close) })
  vim.keymap.set('n', 'q', close, { buffer = list })
  vim.keymap.set('n', '<Esc>', close, { buffer = list })
  local function take(use)
    return function()
      local offer = current()
      close()
      if #offer.cuts == 0 then
        return server.warn(offer.gain)
      end
      use(offer)
    end
  end
  vim.keymap.set('n', '<CR>', take(require('cleave.extraction').carry_out), { buffer = list })
  vim.keymap.set('n', '<2-LeftMouse>', '<CR>', { buffer = list, remap = true })
  vim.keymap.set('n', 'd', take(require('cleave.review').open), { buffer = list, nowait = true })
end

--- Calls `on_rows` with the offers and then the reasons why there are no more, if the user waits.
local function request_rows(at, on_rows)
  local buffer, is_waiting = api.nvim_get_current_buf(), server.watch_keys()
  local function fail(problem)
    is_waiting()
    server.warn(problem)
  end
  server.request(buffer, 'cleave/offers', at, function(offers)
    server.request(buffer, 'cleave/reasons', at, function(reasons)
      if #offers == 0 then
        table.insert(reasons, 'Cleave has no suggestion here. Select statements and ask for code actions.')
        return fail(table.concat(reasons, '\n'))
      end
      for _, reason in ipairs(reasons) do
        table.insert(offers, { title = '', gain = reason, cuts = {} })
      end
      if is_waiting() and api.nvim_get_current_buf() == buffer then
        on_rows(offers)
      end
    end, fail)
  end, fail)
end

--- `at` is a document and a position in a method; by default, the cursor's.
function M.open(at)
  request_rows(at, function(rows)
    pick(api.nvim_get_current_win(), rows)
  end)
end

--- The first offer is the whole fix.
function M.review_fix()
  request_rows(nil, function(rows)
    require('cleave.review').open(rows[1])
  end)
end

return M
